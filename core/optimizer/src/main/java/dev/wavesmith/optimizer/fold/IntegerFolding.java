package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Evaluates scalar operations whose first operand is an integer, of any width. */
public final class IntegerFolding {
    private static final int DOUBLE_PRECISION = 53;

    private IntegerFolding() {}

    static @Nullable Constant fold(Instruction instruction, Type type, Constant[] operands, Constants constants) {
        ConstantInt first = (ConstantInt) operands[0];
        Opcode opcode = instruction.opcode();
        if (opcode.isCast()) {
            return cast(opcode, first, type, constants);
        }
        BigInteger result;
        if (opcode == Opcode.CALL) {
            result = intrinsic(instruction.intrinsic(), first, operands);
        } else if (!(operands[1] instanceof ConstantInt second)) {
            return null;
        } else if (opcode == Opcode.ICMP) {
            return constants.bool(compare(instruction.predicate(), first, second));
        } else if (opcode.isShift() && Patterns.indexBelow(second, type.bits()) < 0) {
            return constants.poison(type);
        } else if (opcode.isDivision() && second.isZero()) {
            return null;
        } else if (type.bits() <= Long.SIZE) {
            return constants.integer(type, inLong(opcode, first, second));
        } else {
            result = binary(opcode, first, second);
        }
        return result == null ? null : constants.integer(type, result);
    }

    public static boolean compare(Predicate predicate, ConstantInt left, ConstantInt right) {
        if (left.type().bits() <= Long.SIZE) {
            return predicate.holdsFor(
                    predicate.isSigned()
                            ? Long.compare(left.signedValue(), right.signedValue())
                            : Long.compareUnsigned(left.unsignedValue(), right.unsignedValue()));
        }
        return predicate.holdsFor(
                predicate.isSigned()
                        ? left.signedBigValue().compareTo(right.signedBigValue())
                        : left.unsignedBigValue().compareTo(right.unsignedBigValue()));
    }

    /** Nearly all integers fit, and unrolling folds thousands. */
    private static long inLong(Opcode opcode, ConstantInt first, ConstantInt second) {
        long left = first.signedValue();
        long right = second.signedValue();
        return switch (opcode) {
            case ADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case SHL -> left << second.unsignedValue();
            case LSHR -> first.unsignedValue() >>> second.unsignedValue();
            case ASHR -> left >> second.unsignedValue();
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            default -> binary(opcode, first, second).longValue();
        };
    }

    private static BigInteger binary(Opcode opcode, ConstantInt first, ConstantInt second) {
        BigInteger left = first.signedBigValue();
        BigInteger right = second.signedBigValue();
        return switch (opcode) {
            case ADD -> left.add(right);
            case SUB -> left.subtract(right);
            case MUL -> left.multiply(right);
            case SDIV -> left.divide(right);
            case SREM -> left.remainder(right);
            case UDIV -> first.unsignedBigValue().divide(second.unsignedBigValue());
            case UREM -> first.unsignedBigValue().remainder(second.unsignedBigValue());
            case SHL -> left.shiftLeft((int) second.unsignedValue());
            case LSHR -> first.unsignedBigValue().shiftRight((int) second.unsignedValue());
            case ASHR -> left.shiftRight((int) second.unsignedValue());
            case AND -> left.and(right);
            case OR -> left.or(right);
            case XOR -> left.xor(right);
            default -> throw new IllegalArgumentException(opcode + " is no integer operation");
        };
    }

    private static @Nullable Constant cast(Opcode opcode, ConstantInt value, Type type, Constants constants) {
        return switch (opcode) {
            case TRUNC, SEXT -> constants.integer(type, value.signedBigValue());
            case ZEXT -> constants.integer(type, value.unsignedBigValue());
            case SITOFP -> toFloat(value.signedBigValue(), type, constants);
            case UITOFP -> toFloat(value.unsignedBigValue(), type, constants);
            default -> null;
        };
    }

    private static @Nullable Constant toFloat(BigInteger value, Type type, Constants constants) {
        if (type == Type.FLOAT) {
            return constants.floating(type, value.floatValue());
        }
        boolean roundsOnce =
                type == Type.DOUBLE || (type.bits() < Double.SIZE && value.bitLength() <= DOUBLE_PRECISION);
        return roundsOnce ? constants.floating(type, value.doubleValue()) : null;
    }

    private static @Nullable BigInteger intrinsic(Intrinsic intrinsic, ConstantInt first, Constant[] operands) {
        int width = first.type().bits();
        BigInteger unsigned = first.unsignedBigValue();
        if (intrinsic == Intrinsic.CTPOP) {
            return BigInteger.valueOf(unsigned.bitCount());
        }
        if (!(operands[1] instanceof ConstantInt second)) {
            return null;
        }
        return switch (intrinsic) {
            case ABS -> first.signedBigValue().abs();
            case CTLZ -> BigInteger.valueOf((long) width - unsigned.bitLength());
            case CTTZ -> BigInteger.valueOf(first.isZero() ? width : unsigned.getLowestSetBit());
            case SMIN -> first.signedBigValue().min(second.signedBigValue());
            case SMAX -> first.signedBigValue().max(second.signedBigValue());
            case UMIN -> unsigned.min(second.unsignedBigValue());
            case UMAX -> unsigned.max(second.unsignedBigValue());
            case FSHL, FSHR -> {
                if (!(operands[2] instanceof ConstantInt third)) {
                    yield null;
                }
                int amount =
                        third.unsignedBigValue().mod(BigInteger.valueOf(width)).intValue();
                BigInteger joined = unsigned.shiftLeft(width).or(second.unsignedBigValue());
                yield joined.shiftRight(intrinsic == Intrinsic.FSHL ? width - amount : amount);
            }
            default -> null;
        };
    }
}
