package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.IntelBuiltin;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Turns Intel's functions for sub-groups into the intrinsics for blocks and matrices, and into plain code. */
public final class ExpandIntelBuiltins implements ModulePass {
    @Override
    public void run(IrModule module) {
        if (module.functions().stream().allMatch(function -> IntelBuiltin.of(function) == null)) {
            return;
        }
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL)) {
                if (IntelBuiltin.of(call) instanceof IntelBuiltin builtin) {
                    Value result = new Site(Builder.before(call), call).expand(builtin);
                    if (call.type().isVoid()) {
                        call.erase();
                    } else {
                        call.replaceWith(result);
                    }
                }
            }
        }
    }

    private record Site(Builder b, Instruction call) {
        Value expand(IntelBuiltin builtin) {
            Value first = call.operand(0);
            return switch (builtin.operation()) {
                case SHUFFLE -> shuffle(first, call.operand(1));
                case SHUFFLE_XOR -> shuffle(first, b.xor(lane(), call.operand(1)));
                case SHUFFLE_DOWN -> shift(b.add(lane(), call.operand(2)));
                case SHUFFLE_UP -> shift(b.sub(b.add(lane(), width()), call.operand(2)));
                case BLOCK_READ -> read();
                case BLOCK_WRITE -> write(call.operand(1));
                case TO_BFLOAT -> narrowed(first, call.type());
                case FROM_BFLOAT -> widened(first);
                case MATRIX_PRODUCT -> multiply(builtin);
            };
        }

        private Value lane() {
            return new XePrimitives().query(b, Builtin.GET_SUB_GROUP_LOCAL_ID, 0);
        }

        private Value width() {
            return new XePrimitives().query(b, Builtin.GET_MAX_SUB_GROUP_SIZE, 0);
        }

        private Value element(Value value, int index) {
            return value.type().isVector() ? b.extractElement(value, index) : value;
        }

        private Value eachElement(IntFunction<Value> element) {
            return call.type().isVector()
                    ? b.vector(IntStream.range(0, call.type().lanes())
                            .mapToObj(element)
                            .toList())
                    : element.apply(0);
        }

        /** OpenCL's own shuffle moves an integer of either size. */
        private Value shuffle(Value value, Value source) {
            Type bits = Scalars.integerLike(b, value.type().scalar());
            Type moved = bits == Type.I64 ? Type.I64 : Type.I32;
            String symbol = bits == Type.I64 ? "_Z17sub_group_shufflemj" : "_Z17sub_group_shufflejj";
            return eachElement(index -> {
                Value result =
                        b.call(symbol, moved, b.zextOrTrunc(b.bitcast(element(value, index), bits), moved), source);
                return b.bitcast(b.zextOrTrunc(result, bits), value.type().scalar());
            });
        }

        /** Picks from the first operands of all work-items, followed by the second ones. */
        private Value shift(Value place) {
            Value source = b.and(place, b.add(width(), -1));
            return b.select(
                    b.icmp(Predicate.ULT, place, width()),
                    shuffle(call.operand(0), source),
                    shuffle(call.operand(1), source));
        }

        /** A block is made of dwords, which a channel takes whole or in part. */
        private boolean movesAsBlock(Type element, int leastBits) {
            AddressSpaces.Region region = AddressSpaces.SPIR.region(call.operand(0));
            return element.bits() >= leastBits
                    && element.bits() <= Integer.SIZE
                    && (region == AddressSpaces.Region.GLOBAL || region == AddressSpaces.Region.LOCAL);
        }

        private Value place(Type element, int index) {
            return b.gep(element, call.operand(0), b.add(b.mul(width(), b.i32(index)), lane()));
        }

        private Value read() {
            Type element = call.type().scalar();
            if (!movesAsBlock(element, Byte.SIZE)) {
                return eachElement(index ->
                        b.load(element, place(element, index), Math.min(element.bits() / Byte.SIZE, Integer.BYTES)));
            }
            Value dwords = b.intrinsic(
                    Intrinsic.XE_BLOCK_LOAD,
                    call.type().withScalar(Type.I32),
                    call.operand(0),
                    b.i32(element.bits() / Byte.SIZE));
            return b.zextOrTrunc(dwords, call.type());
        }

        /** Packing bytes costs more than storing them one by one. */
        private Value write(Value data) {
            Type element = data.type().scalar();
            if (movesAsBlock(element, Short.SIZE)) {
                return b.intrinsic(
                        Intrinsic.XE_BLOCK_STORE,
                        Type.VOID,
                        call.operand(0),
                        b.i32(element.bits() / Byte.SIZE),
                        b.zextOrTrunc(data, data.type().withScalar(Type.I32)));
            }
            for (int index = 0; index < data.type().lanes(); index++) {
                b.store(
                        element(data, index),
                        place(element, index),
                        Math.min(element.bits() / Byte.SIZE, Integer.BYTES));
            }
            return data;
        }

        /** A half, or the bits of a {@code bfloat16}, as a float. */
        private Value widened(Value value) {
            Type type = value.type();
            return b.fpext(
                    type.scalar() == Type.I16 ? b.bitcast(value, type.withScalar(Type.BFLOAT)) : value,
                    type.withScalar(Type.FLOAT));
        }

        private Value narrowed(Value value, Type type) {
            return b.bitcast(b.fptrunc(value, type.scalar() == Type.I16 ? type.withScalar(Type.BFLOAT) : type), type);
        }

        /** The intrinsic takes the elements of both factors, the second factor, the addend, and each row of the first. */
        private Value multiply(IntelBuiltin product) {
            boolean isNarrow = call.type().scalar().bits() == Short.SIZE;
            Value addend = isNarrow ? widened(call.operand(2)) : call.operand(2);
            List<Value> arguments = new ArrayList<>(List.of(
                    b.i32(product.left().ordinal()), b.i32(product.right().ordinal()), call.operand(1), addend));
            for (int row = 0; row < call.type().lanes(); row++) {
                arguments.add(b.zext(element(call.operand(0), row), Type.I32));
            }
            Value sum = b.intrinsic(Intrinsic.XE_MATRIX_PRODUCT, addend.type(), arguments.toArray(new Value[0]));
            return isNarrow ? narrowed(sum, call.type()) : sum;
        }
    }
}
