package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** What follows for a float from the few operations that made it. */
public final class FloatFacts {
    /** Nothing is remembered, so a question may visit two to this many operations. */
    private static final int MAX_DEPTH = 5;

    private FloatFacts() {}

    /** Whether the value is zero of either sign, above that, or a NaN. */
    public static boolean isNeverBelowZero(Value value) {
        return isNeverBelowZero(value, 0);
    }

    private static boolean isNeverBelowZero(Value value, int depth) {
        if (!(value instanceof Instruction operation) || depth == MAX_DEPTH) {
            return value instanceof ConstantFloat number
                    && number.type().bits() <= Double.SIZE
                    && !(number.value() < 0);
        }
        return switch (operation.opcode()) {
            case UITOFP -> true;
            case FPEXT, FPTRUNC -> isNeverBelowZero(operation.operand(0), depth + 1);
            case FMUL -> operation.operand(0) == operation.operand(1) || areNeverBelowZero(operation, 0, depth);
            case FADD -> areNeverBelowZero(operation, 0, depth);
            case SELECT -> areNeverBelowZero(operation, 1, depth);
            default ->
                switch (operation.intrinsic()) {
                    case FABS, SQRT, EXP, EXP2, EXP10 -> true;
                    case LDEXP -> isNeverBelowZero(operation.operand(0), depth + 1);
                    default -> false;
                };
        };
    }

    private static boolean areNeverBelowZero(Instruction operation, int first, int depth) {
        return isNeverBelowZero(operation.operand(first), depth + 1)
                && isNeverBelowZero(operation.operand(first + 1), depth + 1);
    }

    public static boolean isNeverNan(Value value) {
        return isNeverNan(value, 0);
    }

    private static boolean isNeverNan(Value value, int depth) {
        if (!(value instanceof Instruction operation) || depth == MAX_DEPTH) {
            return value instanceof ConstantFloat number
                    && number.type().bits() <= Double.SIZE
                    && !Double.isNaN(number.value());
        }
        return switch (operation.opcode()) {
            case SITOFP, UITOFP -> true;
            case FNEG, FPEXT, FPTRUNC -> isNeverNan(operation.operand(0), depth + 1);
            case FADD, FMUL ->
                operation.has(Flags.NNAN)
                        || (isOrdinary(operation.operand(1)) && isNeverNan(operation.operand(0), depth + 1));
            case SELECT -> isNeverNan(operation.operand(1), depth + 1) && isNeverNan(operation.operand(2), depth + 1);
            default -> false;
        };
    }

    /** Finite, and too large for any mode to take it for zero. */
    private static boolean isOrdinary(Value value) {
        return value instanceof ConstantFloat number
                && (number.type() == Type.FLOAT || number.type() == Type.DOUBLE)
                && Double.isFinite(number.value())
                && Math.abs(number.value()) >= Float.MIN_NORMAL;
    }

    public static boolean isNeverNegativeZero(Value value) {
        return isWhole(value) || value.is(Intrinsic.FABS);
    }

    /** Whether the value was converted from an integer. */
    public static boolean isWhole(Value value) {
        return value.is(Opcode.SITOFP) || value.is(Opcode.UITOFP);
    }
}
