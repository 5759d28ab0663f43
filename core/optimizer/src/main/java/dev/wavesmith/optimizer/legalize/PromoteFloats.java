package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Computes in {@code float} what the target cannot in a 16-bit format, and leaves of such a format only loads, stores,
 * moves, and conversions between {@code half} and {@code float}. Rounding twice is harmless for the basic operations,
 * as {@code float} has more than twice the digits (Figueroa, "When is double rounding innocuous?", 1995). Formats wider
 * than {@code double} can be moved and have their signs changed; anything else on them is an error. Expects scalars.
 */
public final class PromoteFloats implements Expansion {
    private static final int BFLOAT_SHIFT = 16;
    private static final int QUIET_BIT = 1 << 22;

    private final boolean hasHalfArithmetic;

    public PromoteFloats(boolean hasHalfArithmetic) {
        this.hasHalfArithmetic = hasHalfArithmetic;
    }

    /** Whether the target only moves values of this type about. */
    public boolean isStorageOnly(Type type) {
        return type.isFloat() && type != Type.FLOAT && type != Type.DOUBLE && (type != Type.HALF || !hasHalfArithmetic);
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isCast()
                || opcode.isFloatBinary()
                || opcode == Opcode.FNEG
                || opcode == Opcode.FCMP
                || opcode == Opcode.CALL;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        return switch (instruction.opcode()) {
            case FPEXT, FPTRUNC, SITOFP, UITOFP, FPTOSI, FPTOUI -> convert(b, instruction);
            case FNEG -> isStorageOnly(instruction.type()) ? changeSign(b, instruction) : null;
            case FADD, FSUB, FMUL, FDIV, FREM, FCMP ->
                isStorageOnly(instruction.operand(0).type()) ? inWiderFormat(b, instruction, Type.FLOAT) : null;
            case CALL ->
                instruction.argumentCount() > 0
                                && isStorageOnly(instruction.operand(0).type())
                        ? intrinsic(b, instruction)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Value intrinsic(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case FABS, COPYSIGN -> changeSign(b, call);
            case IS_FPCLASS, FPTRUNC_ROUND, ARITHMETIC_FENCE -> null;
            case FMA -> call.type() == Type.BFLOAT ? fmaOfBfloats(b, call) : inWiderFormat(b, call, Type.DOUBLE);
            case FREXP -> frexpInFloat(b, call);
            default -> call.intrinsic().isElementWise() ? inWiderFormat(b, call, Type.FLOAT) : null;
        };
    }

    /** The product is exact. An addend too small to change it in {@code double} must still break a tie. */
    private static Value fmaOfBfloats(Builder b, Instruction call) {
        Value product = b.fmul(b.fpext(call.operand(0), Type.DOUBLE), b.fpext(call.operand(1), Type.DOUBLE));
        Value addend = b.fpext(call.operand(2), Type.DOUBLE);
        Value sum = b.fadd(product, addend);
        Value side = b.fmul(product, addend);
        Value isLost = b.and(b.fcmp(Predicate.FOEQ, sum, product), b.fcmp(Predicate.FONE, side, b.zero(Type.DOUBLE)));
        Value step = b.intrinsic(Intrinsic.COPYSIGN, Type.DOUBLE, b.floating(Type.DOUBLE, Math.ulp(1.0)), side);
        Value nudged = b.fmul(product, b.fadd(step, b.floating(Type.DOUBLE, 1)));
        return b.fptrunc(b.select(isLost, nudged, sum), Type.BFLOAT);
    }

    public static Value frexpInFloat(Builder b, Instruction call) {
        requireSupported(call, call.operand(0).type());
        Type pair = b.types().struct(Type.FLOAT, call.type().elementType(1));
        Value split = b.intrinsic(Intrinsic.FREXP, pair, b.fpext(call.operand(0), Type.FLOAT));
        Value fraction = b.fptrunc(b.extractValue(split, 0), call.operand(0).type());
        return Scalars.pair(b, call.type(), fraction, b.extractValue(split, 1));
    }

    private static void requireSupported(Instruction instruction, Type type) {
        if (type.isFloat() && type.bits() > Double.SIZE) {
            throw instruction.error("function '" + instruction.function().name() + "' computes with " + type
                    + ", which GPUs do not have; use double, or a pair of them");
        }
    }

    /** The same operation, or element-wise intrinsic, on extended operands. */
    public static Value inWiderFormat(Builder b, Instruction instruction, Type wide) {
        Type narrow = instruction.operand(0).type();
        requireSupported(instruction, narrow);
        boolean isCall = instruction.is(Opcode.CALL);
        Value[] operands = new Value[isCall ? instruction.argumentCount() : instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            Value operand = instruction.operand(i);
            operands[i] = operand.type() == narrow ? b.fpext(operand, wide) : operand;
        }
        Type type = instruction.type() == narrow ? wide : instruction.type();
        Value result = isCall
                ? b.intrinsic(instruction.intrinsic(), type, operands).setFlags(instruction.flags())
                : b.insert(instruction.copy(type, operands));
        return b.fptrunc(result, instruction.type());
    }

    private static Value changeSign(Builder b, Instruction instruction) {
        Value bits = Scalars.toInteger(b, instruction.operand(0));
        Value sign = Scalars.signBit(b, bits.type());
        Value result =
                instruction.is(Opcode.FNEG) ? b.xor(bits, sign) : b.and(bits, Scalars.signedMaximum(b, bits.type()));
        if (instruction.is(Intrinsic.COPYSIGN)) {
            result = b.or(result, b.and(Scalars.toInteger(b, instruction.operand(1)), sign));
        }
        return b.bitcast(result, instruction.type());
    }

    private static boolean isNarrow(Type type) {
        return type == Type.HALF || type == Type.BFLOAT;
    }

    private static @Nullable Value convert(Builder b, Instruction cast) {
        Value source = cast.operand(0);
        Type from = source.type();
        Type to = cast.type();
        requireSupported(cast, from);
        requireSupported(cast, to);
        if (isNarrow(from) && to != Type.FLOAT) {
            return b.cast(cast.opcode(), b.fpext(source, Type.FLOAT), to);
        }
        if (from == Type.BFLOAT) {
            return b.bitcast(b.shl(b.zext(Scalars.toInteger(b, source), Type.I32), BFLOAT_SHIFT), Type.FLOAT);
        }
        if (!isNarrow(to)) {
            return null;
        }
        if (from.isInteger()) {
            // An integer that float cannot hold is far beyond the range of half.
            boolean viaFloat = to == Type.HALF || from.bits() <= ((FloatType) Type.FLOAT).fractionBits();
            Value exact = viaFloat ? source : withStickyLowBits(b, source, cast.is(Opcode.SITOFP));
            return b.fptrunc(b.cast(cast.opcode(), exact, viaFloat ? Type.FLOAT : Type.DOUBLE), to);
        }
        if (from == Type.DOUBLE) {
            return b.fptrunc(cast.has(Flags.AFN) ? b.fptrunc(source, Type.FLOAT) : roundToOdd(b, source), to);
        }
        return to == Type.BFLOAT ? toBfloat(b, source) : null;
    }

    /** Folds the bits of an integer that {@code double} might drop into one that it keeps. */
    private static Value withStickyLowBits(Builder b, Value integer, boolean signed) {
        int exactBits = ((FloatType) Type.DOUBLE).fractionBits();
        if (integer.type().bits() <= exactBits) {
            return integer;
        }
        if (integer.type().bits() > Long.SIZE) {
            Type type = integer.type();
            Value size = signed ? b.xor(integer, b.ashr(integer, type.bits() - 1)) : integer;
            Value zeros = b.intrinsic(Intrinsic.CTLZ, type, b.or(size, 1), b.bool(false));
            Value low = b.lshr(b.lshr(b.constant(type, -1), zeros), exactBits);
            return b.and(b.or(b.add(b.and(integer, low), low), integer), b.not(low));
        }
        long dropped = (1L << (Long.SIZE - exactBits)) - 1;
        Value sticky = b.and(b.or(b.add(b.and(integer, dropped), dropped), integer), ~dropped);
        Value biased = signed ? b.add(integer, 1L << (exactBits - 1)) : integer;
        return b.select(b.icmp(Predicate.ULT, biased, 1L << exactBits), integer, sticky);
    }

    /** An inexact result ends in a one, so rounding it again is like rounding once (Boldo and Melquiond, 2008). */
    private static Value roundToOdd(Builder b, Value wide) {
        Value nearest = b.fptrunc(wide, Type.FLOAT);
        Value back = b.fpext(nearest, Type.DOUBLE);
        Value isEven = b.icmp(Predicate.EQ, b.and(b.bitcast(nearest, Type.I32), 1), 0);
        Value steps = b.and(b.fcmp(Predicate.FONE, back, wide), isEven);
        return b.select(steps, FloatIntrinsics.stepTowards(b, nearest, back, wide), nearest);
    }

    private static Value toBfloat(Builder b, Value number) {
        Value bits = b.bitcast(number, Type.I32);
        Value keptParity = b.and(b.lshr(bits, BFLOAT_SHIFT), 1);
        Value rounded = b.add(b.add(bits, keptParity), (1L << (BFLOAT_SHIFT - 1)) - 1);
        Value result = b.select(b.fcmp(Predicate.FUNO, number, number), b.or(bits, QUIET_BIT), rounded);
        return b.bitcast(b.trunc(b.lshr(result, BFLOAT_SHIFT), Type.I16), Type.BFLOAT);
    }
}
