package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces constrained floating-point intrinsics by the plain operations, for a target whose exceptions do not trap.
 * Plain operations may be moved, merged and folded, so where the floating-point mode might change, be read or come from a
 * caller, their operands and results pass through empty statements of inline assembly, which may not.
 */
public final class RelaxConstrainedFloats implements FunctionPass {
    private static final String PREFIX = "llvm.experimental.constrained.";

    private final String pinConstraints;

    /** @param pinConstraints those of inline assembly that takes a number and gives it back in the same register */
    public RelaxConstrainedFloats(String pinConstraints) {
        this.pinConstraints = pinConstraints;
    }

    @Override
    public void run(Function function) {
        if (!function.attributes().has("strictfp")) {
            return;
        }
        boolean keepsMode =
                function.isKernel() && function.instructions().stream().noneMatch(RelaxConstrainedFloats::mayTouchMode);
        ExpandOperations.expandAll(function, (b, call) -> {
            if (!isConstrained(call)) {
                return null;
            }
            Value[] operands = call.arguments().stream()
                    .filter(value -> !(value instanceof MetadataOperand))
                    .map(value -> keepsMode ? value : pin(b, value))
                    .toArray(Value[]::new);
            Value result = relax(b.setFastMath(call.flags()), call, operands);
            if (result == null) {
                throw call.error(call.callee().name() + " is not supported");
            }
            return keepsMode ? result : pin(b.setFastMath(0), result);
        });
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
                && switch (instruction.intrinsic()) {
                    case NONE, SET_ROUNDING, GET_FPENV, SET_FPENV, AMDGCN_S_SETREG, AMDGCN_S_GETREG -> true;
                    default -> false;
                };
    }

    private static @Nullable Value relax(Builder b, Instruction call, Value[] operands) {
        String rest = call.callee().name().substring(PREFIX.length());
        String operation = rest.contains(".") ? rest.substring(0, rest.indexOf('.')) : rest;
        if (operation.startsWith("fcmp") && operands.length == 2) {
            return compare(b, call, operands);
        }
        for (Opcode opcode : Opcode.values()) {
            if (opcode.keyword().equals(operation) && opcode.isFloatBinary() && operands.length == 2) {
                return b.binary(opcode, operands[0], operands[1]);
            }
            if (opcode.keyword().equals(operation) && opcode.isCast() && operands.length == 1) {
                return b.cast(opcode, operands[0], call.type());
            }
        }
        Intrinsic plain = Intrinsic.named("llvm." + operation);
        return plain.isElementWise() ? b.intrinsic(plain, call.type(), operands) : null;
    }

    /** Quiet and signalling comparisons differ only in the exceptions that they raise. */
    private static @Nullable Value compare(Builder b, Instruction call, Value[] operands) {
        for (Predicate predicate : Predicate.values()) {
            if (predicate.isFloat()
                    && call.argumentCount() > 2
                    && call.operand(2) instanceof MetadataOperand name
                    && name.metadata().equals(new Metadata.Text(predicate.keyword()))) {
                return b.fcmp(predicate, operands[0], operands[1]);
            }
        }
        return null;
    }
}
