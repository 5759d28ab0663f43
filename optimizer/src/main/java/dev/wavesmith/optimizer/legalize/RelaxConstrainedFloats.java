package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import org.jspecify.annotations.Nullable;

/**
 * Replaces constrained floating-point intrinsics by the plain operations, for a target whose exceptions do not trap.
 * Plain operations may be moved, so this is an error where the floating-point mode might change or be read.
 */
public final class RelaxConstrainedFloats implements FunctionPass {
    private static final String PREFIX = "llvm.experimental.constrained.";

    @Override
    public void run(Function function) {
        if (!function.attributes().has("strictfp")) {
            return;
        }
        boolean keepsMode = function.instructions().stream().noneMatch(RelaxConstrainedFloats::mayTouchMode);
        ExpandOperations.expandAll(function, (b, call) -> {
            if (!isConstrained(call)) {
                return null;
            }
            if (!keepsMode) {
                throw call.error("constrained floating-point operations are not supported in a function that calls "
                        + "another, or that uses the floating-point mode");
            }
            return relax(b.setFastMath(call.flags()), call);
        });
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

    private static @Nullable Value relax(Builder b, Instruction call) {
        String rest = call.callee().name().substring(PREFIX.length());
        String operation = rest.contains(".") ? rest.substring(0, rest.indexOf('.')) : rest;
        Value[] operands = call.arguments().stream()
                .filter(value -> !(value instanceof MetadataOperand))
                .toArray(Value[]::new);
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
}
