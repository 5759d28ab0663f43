package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.spirv.mapping.Legality;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Replaces byte swaps, funnel shifts and memsets that are not constant by calls of functions named
 * {@code spirv.llvm_*}. Khronos's translator, which many drivers read SPIR-V with, turns these back into intrinsics,
 * and fails unless they are exported.
 */
public final class OutlineIntrinsics implements ModulePass {
    private static final Set<Intrinsic> OUTLINED =
            EnumSet.of(Intrinsic.BSWAP, Intrinsic.FSHL, Intrinsic.FSHR, Intrinsic.MEMSET, Intrinsic.MEMSET_INLINE);

    /** The most bytes that a memset copies from a constant, which for all but zeros is spelled out in the module. */
    private static final int LONGEST_PATTERN = 4096;

    /** Zeros are one short constant in the module, but the driver may spell them out. */
    private static final int LONGEST_ZEROS = 1 << 20;

    @Override
    public void run(IrModule module) {
        if (!declaresAny(module)) {
            return;
        }
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL)) {
                outline(call);
            }
        }
    }

    private static boolean declaresAny(IrModule module) {
        for (Function function : module.functions()) {
            if (OUTLINED.contains(function.intrinsic())) {
                return true;
            }
        }
        return false;
    }

    private static void outline(Instruction call) {
        switch (call.intrinsic()) {
            case BSWAP -> {
                if (Legality.CORE.isLegal(call.type())) {
                    redirect(call, "", OutlineIntrinsics::swapBytes);
                }
            }
            case FSHL, FSHR -> {
                if (Legality.CORE.isLegal(call.type()) && movesBits(call.operand(2))) {
                    boolean isLeft = call.is(Intrinsic.FSHL);
                    redirect(call, "", (b, function) -> funnel(b, function, isLeft));
                }
            }
            case MEMSET, MEMSET_INLINE -> {
                if (!isCopyOfConstant(call)) {
                    boolean isVolatile = call.operand(3) instanceof ConstantInt flag && !flag.isZero();
                    String suffix = isVolatile ? ".volatile" : "";
                    redirect(call, suffix, (b, function) -> fill(b, function, isVolatile));
                }
            }
            default -> {}
        }
    }

    /** The outlined body would shift by the whole width for an amount of zero, so only other constants take it. */
    private static boolean movesBits(Value amount) {
        Value lane = amount instanceof ConstantAggregate vector ? vector.splat() : amount;
        return lane instanceof ConstantInt constant
                && Long.remainderUnsigned(
                                constant.unsignedValue(), constant.type().bits())
                        != 0;
    }

    private static boolean isCopyOfConstant(Instruction memset) {
        return memset.operand(1) instanceof ConstantInt value
                && memset.operand(2) instanceof ConstantInt length
                && Long.compareUnsigned(length.unsignedValue(), value.isZero() ? LONGEST_ZEROS : LONGEST_PATTERN) <= 0;
    }

    private static void redirect(Instruction call, String suffix, BiConsumer<Builder, Function> body) {
        String name =
                "spirv." + call.intrinsic().mangledName(call.functionType()).replace('.', '_') + suffix;
        Function earlier = call.module().function(name);
        Function function = earlier != null ? earlier : call.module().addFunction(name, call.functionType());
        if (function.functionType() != call.functionType()) {
            throw function.error("the name " + function + " is reserved");
        }
        if (function.isDeclaration()) {
            function.setLinkage(Linkage.LINKONCE_ODR);
            function.setPosition(call.position());
            body.accept(Builder.atEnd(function.addBlock("entry")), function);
        }
        call.setOperand(call.operandCount() - 1, function);
    }

    private static void swapBytes(Builder b, Function function) {
        Value value = function.argument(0);
        int bytes = value.type().scalar().bits() / Byte.SIZE;
        List<Value> moved = new ArrayList<>();
        for (int from = 0; from < bytes; from++) {
            int distance = (bytes - 1 - 2 * from) * Byte.SIZE;
            moved.add(distance > 0 ? b.shl(value, distance) : b.lshr(value, -distance));
        }
        for (int from = 1; from < bytes - 1; from++) {
            moved.set(from, b.and(moved.get(from), 0xFFL << ((bytes - 1 - from) * Byte.SIZE)));
        }
        Value result = moved.getFirst();
        for (Value part : moved.subList(1, bytes)) {
            result = b.or(result, part);
        }
        b.ret(result);
    }

    private static void funnel(Builder b, Function function, boolean isLeft) {
        Value high = function.argument(0);
        Value low = function.argument(1);
        Value width = b.constant(high.type(), high.type().scalar().bits());
        Value amount = b.urem(function.argument(2), width);
        Value kept = isLeft ? b.shl(high, amount) : b.lshr(low, amount);
        Value rest = b.sub(width, amount);
        b.ret(b.or(kept, isLeft ? b.lshr(low, rest) : b.shl(high, rest)));
    }

    private static void fill(Builder b, Function function, boolean isVolatile) {
        Value length = function.argument(2);
        Value zero = b.zero(length.type());
        Block loop = function.addBlock("loop");
        Block done = function.addBlock("done");
        b.condBr(b.icmp(Predicate.EQ, zero, length), done, loop);
        b.placeAtEnd(loop);
        Instruction offset = b.phi(length.type());
        Value address = b.gep(Type.I8, function.argument(0), offset).addFlags(Flags.INBOUNDS);
        b.store(function.argument(1), address, 1).addFlags(isVolatile ? Flags.VOLATILE : 0);
        Value next = b.add(offset, 1);
        offset.addIncoming(zero, function.entry()).addIncoming(next, loop);
        b.condBr(b.icmp(Predicate.ULT, next, length), loop, done);
        b.placeAtEnd(done).ret();
    }
}
