package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.verify.IntrinsicRules;
import java.util.Arrays;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces constrained floating-point intrinsics by the plain operations, for a target whose exceptions do not trap.
 * Plain operations may be moved, merged and folded, so where the floating-point mode might change, be read or come from a
 * caller, their operands and results pass through empty statements of inline assembly, which may not.
 */
public final class RelaxConstrainedFloats implements FunctionPass {
    private static final String PREFIX = "llvm.experimental.constrained.";

    private static final int TO_NEAREST = 1;

    private final String pinConstraints;

    /** @param pinConstraints those of inline assembly that takes a number and gives it back in the same register */
    public RelaxConstrainedFloats(String pinConstraints) {
        this.pinConstraints = pinConstraints;
    }

    @Override
    public void run(Function function) {
        // Inlining brings them into functions that are not marked strictfp.
        if (function.calls(intrinsic -> intrinsic == Intrinsic.UNKNOWN).stream()
                .noneMatch(RelaxConstrainedFloats::isConstrained)) {
            return;
        }
        boolean keepsMode = function.isKernel()
                && function.instructions(Opcode.CALL).stream().noneMatch(RelaxConstrainedFloats::mayTouchMode);
        ExpandOperations.expandAll(function, (b, call) -> {
            if (!isConstrained(call)) {
                return null;
            }
            if (keepsMode) {
                return inFixedMode(b, call);
            }
            Value result = relax(b, call, value -> pin(b, value));
            return pin(b.setFastMath(0), result);
        });
    }

    /** The rule for a target whose floating-point mode never changes. */
    public static @Nullable Value inFixedMode(Builder b, Instruction call) {
        if (call.is(Intrinsic.GET_ROUNDING)) {
            return b.constant(call.type(), TO_NEAREST);
        }
        return isConstrained(call) ? relax(b, call, value -> value) : null;
    }

    private Value pin(Builder b, Value value) {
        if (value.type().scalar() == Type.I1) {
            return value;
        }
        InlineAsm nothing = new InlineAsm("", pinConstraints, Set.of(InlineAsm.Option.SIDEEFFECT));
        return b.call(b.types().function(value.type(), value.type()), nothing, value);
    }

    private static boolean isConstrained(Instruction instruction) {
        return instruction.is(Opcode.CALL) && instruction.callee().name().startsWith(PREFIX);
    }

    private static boolean mayTouchMode(Instruction instruction) {
        return instruction.is(Opcode.CALL)
                && !isConstrained(instruction)
                && (instruction.intrinsic() == Intrinsic.NONE
                        || instruction.intrinsic().touchesFloatMode());
    }

    private static Value relax(Builder b, Instruction call, UnaryOperator<Value> prepare) {
        Value[] operands = call.arguments().stream()
                .filter(value -> !(value instanceof MetadataOperand))
                .map(prepare)
                .toArray(Value[]::new);
        String name = call.callee().name().substring(PREFIX.length());
        b.setFastMath(call.flags());
        Value result =
                name.startsWith("fcmp") ? compare(b, call, operands, true) : plain(b, name, call.type(), operands);
        if (result == null) {
            throw call.error(call.callee().name() + " is not supported");
        }
        return result;
    }

    /** The instruction or intrinsic of this name, which mangled types may follow; null if none takes these operands. */
    static @Nullable Value plain(Builder b, String name, Type type, Value... operands) {
        String operation = name.contains(".") ? name.substring(0, name.indexOf('.')) : name;
        boolean isFloat = type.scalar().isFloat();
        for (Opcode opcode : Opcode.values()) {
            if (!opcode.keyword().equals(operation)) {
                continue;
            }
            if ((isFloat
                            ? opcode.isFloatBinary()
                            : opcode.isIntegerBinary() && type.scalar().isInteger())
                    && operands.length == 2
                    && operands[0].type() == type
                    && operands[1].type() == type) {
                return b.binary(opcode, operands[0], operands[1]);
            }
            // Of floats, trunc is an intrinsic.
            if (opcode.isCast()
                    && operands.length == 1
                    && operands[0].type().lanes() == type.lanes()
                    && !(isFloat && opcode == Opcode.TRUNC)) {
                return b.cast(opcode, operands[0], type);
            }
        }
        Intrinsic intrinsic = Intrinsic.named("llvm." + name);
        FunctionType signature = b.types()
                .function(type, Arrays.stream(operands).map(Value::type).toArray(Type[]::new));
        return intrinsic.isElementWise() && IntrinsicRules.problem(intrinsic, signature) == null
                ? b.intrinsic(intrinsic, type, operands)
                : null;
    }

    /** Quiet and signalling comparisons differ only in the exceptions that they raise. */
    static @Nullable Value compare(Builder b, Instruction call, Value[] operands, boolean ofFloats) {
        for (Predicate predicate : Predicate.values()) {
            if (predicate.isFloat() == ofFloats
                    && operands.length >= 2
                    && call.argumentCount() > 2
                    && call.operand(2) instanceof MetadataOperand name
                    && name.metadata().equals(new Metadata.Text(predicate.keyword()))) {
                return ofFloats
                        ? b.fcmp(predicate, operands[0], operands[1])
                        : b.icmp(predicate, operands[0], operands[1]);
            }
        }
        return null;
    }
}
