package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.PromoteFloats;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.spirv.prepare.CorrectRounding;
import org.jspecify.annotations.Nullable;

/** Writes the scalar operations on floats whose forms in Vulkan leave zeros, subnormals or overflow undefined. */
final class ExactFloats implements Expansion {
    /** A divisor beyond two to this, or below its inverse, is brought nearer to one by two to {@link #RESCALING}. */
    private static final int EXTREME_EXPONENT = 96;

    private static final int RESCALING = 32;

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode == Opcode.FDIV;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (call.type() == Type.HALF && CorrectRounding.isDemanded(call)) {
            return PromoteFloats.inWiderFormat(b, call, Type.FLOAT);
        }
        if (call.is(Opcode.FDIV)) {
            return estimateQuotient(b, call);
        }
        return switch (call.intrinsic()) {
            case SQRT -> call.has(Flags.AFN) ? null : estimateRoot(b, call.operand(0));
            // Lavapipe has only floors and ceilings right for doubles.
            case TRUNC ->
                call.type() == Type.DOUBLE
                        ? copySign(b, floor(b, FloatIntrinsics.abs(b, call.operand(0))), call.operand(0))
                        : null;
            case RINT, NEARBYINT, ROUNDEVEN -> call.type() == Type.DOUBLE ? roundToEven(b, call.operand(0)) : null;
            case COPYSIGN -> copySign(b, call.operand(0), call.operand(1));
            case CANONICALIZE -> b.fmul(call.operand(0), b.floating(call.type(), 1));
            case LDEXP -> scale(b, call.operand(0), call.operand(1));
            case FREXP ->
                call.operand(0).type() == Type.HALF
                        ? PromoteFloats.frexpInFloat(b, call)
                        : split(b, call.operand(0), call.type());
            case EXP10 ->
                b.intrinsic(Intrinsic.EXP, call.type(), b.fmul(call.operand(0), b.floating(call.type(), Math.log(10))));
            case LOG10 ->
                b.fmul(
                        b.intrinsic(Intrinsic.LOG2, call.type(), call.operand(0)),
                        b.floating(call.type(), Math.log10(2)));
            default -> null;
        };
    }

    /** Vulkan bounds the error of a division only if the divisor and its reciprocal are both normal. */
    private static @Nullable Value estimateQuotient(Builder b, Instruction division) {
        Type type = division.type();
        Value x = division.operand(0);
        Value y = division.operand(1);
        if (division.has(Flags.AFN)
                && x == b.floating(type, 1)
                && y instanceof Instruction root
                && root.is(Intrinsic.SQRT)) {
            return Primitive.INVERSE_ROOT.call(b, type, root.operand(0));
        }
        if (division.has(Flags.AFN) || division.has(Flags.ARCP) || type != Type.FLOAT) {
            return null;
        }
        Value size = FloatIntrinsics.abs(b, y);
        Value factor = b.select(
                b.fcmp(Predicate.FOGT, size, power(b, type, EXTREME_EXPONENT)),
                power(b, type, -RESCALING),
                b.select(
                        b.fcmp(Predicate.FOLT, size, power(b, type, -EXTREME_EXPONENT)),
                        power(b, type, RESCALING),
                        power(b, type, 0)));
        return b.fdiv(b.fmul(x, factor), b.fmul(y, factor)).addFlags(Flags.AFN);
    }

    /** Vulkan leaves the root of a negative number undefined. */
    private static Value estimateRoot(Builder b, Value x) {
        Value root = b.intrinsic(Intrinsic.SQRT, x.type(), x).addFlags(Flags.AFN);
        return b.select(b.fcmp(Predicate.FOLT, x, b.zero(x.type())), b.floating(x.type(), Double.NaN), root);
    }

    private static Value roundToEven(Builder b, Value x) {
        Value size = FloatIntrinsics.abs(b, x);
        Value half = power(b, x.type(), -1);
        Value below = floor(b, size);
        Value excess = b.fsub(size, below);
        Value halved = b.fmul(below, half);
        Value breaksTie = b.and(b.fcmp(Predicate.FOEQ, excess, half), b.fcmp(Predicate.FONE, floor(b, halved), halved));
        Value goesUp = b.or(b.fcmp(Predicate.FOGT, excess, half), breaksTie);
        return copySign(b, b.select(goesUp, b.fadd(below, power(b, x.type(), 0)), below), x);
    }

    private static Value floor(Builder b, Value x) {
        return b.intrinsic(Intrinsic.FLOOR, x.type(), x);
    }

    private static Value power(Builder b, Type type, int exponent) {
        return b.floating(type, Math.scalb(1.0, exponent));
    }

    private static Value copySign(Builder b, Value magnitude, Value sign) {
        Type bits = Scalars.integerLike(b, magnitude.type());
        Value joined = b.or(
                b.and(b.bitcast(magnitude, bits), Scalars.signedMaximum(b, bits)),
                b.and(b.bitcast(sign, bits), Scalars.signBit(b, bits)));
        return b.bitcast(joined, magnitude.type());
    }

    /** Multiplies by three powers of two, of which the last does all the rounding. */
    private static Value scale(Builder b, Value x, Value exponent) {
        Type type = x.type();
        if (type == Type.HALF) {
            return b.fptrunc(scale(b, b.fpext(x, Type.FLOAT), exponent), type);
        }
        int bias = bias(type);
        Value wide = exponent.type().bits() < Integer.SIZE ? b.sext(exponent, Type.I32) : exponent;
        Value left = b.trunc(clamp(b, wide, -3 * bias, 3 * bias), Type.I32);
        Value result = x;
        for (int step = 0; step < 2; step++) {
            Value down =
                    b.select(b.icmp(Predicate.SLT, left, 1 - bias), b.i32(2 - bias + fractionBits(type)), b.i32(0));
            Value part = b.select(b.icmp(Predicate.SGT, left, bias), b.i32(bias), down);
            result = b.fmul(result, powerOfTwo(b, type, part));
            left = b.sub(left, part);
        }
        return b.fmul(result, powerOfTwo(b, type, clamp(b, left, 1 - bias, bias)));
    }

    private static Value split(Builder b, Value x, Type pair) {
        Type type = x.type();
        int fractionBits = fractionBits(type);
        int bias = bias(type);
        long allOnes = 2L * bias + 1;
        Value isSubnormal = b.icmp(Predicate.EQ, b.and(Scalars.toInteger(b, x), allOnes << fractionBits), 0);
        Value normal = b.select(isSubnormal, b.fmul(x, b.floating(type, Math.scalb(1.0, fractionBits))), x);
        Value bits = Scalars.toInteger(b, normal);
        Value field = b.trunc(b.and(b.lshr(bits, fractionBits), allOnes), Type.I32);
        Value isSpecial = b.or(b.icmp(Predicate.EQ, field, 0), b.icmp(Predicate.EQ, field, allOnes));
        Value fraction = b.bitcast(b.or(b.and(bits, ~(allOnes << fractionBits)), (bias - 1L) << fractionBits), type);
        Value exponent = b.sub(field, b.select(isSubnormal, b.i32(bias - 1 + fractionBits), b.i32(bias - 1)));
        return Scalars.pair(
                b,
                pair,
                b.select(isSpecial, x, fraction),
                b.sextOrTrunc(b.select(isSpecial, b.i32(0), exponent), pair.elementType(1)));
    }

    private static Value clamp(Builder b, Value value, int low, int high) {
        Type type = value.type();
        return b.intrinsic(
                Intrinsic.SMIN,
                type,
                b.intrinsic(Intrinsic.SMAX, type, value, b.constant(type, low)),
                b.constant(type, high));
    }

    private static Value powerOfTwo(Builder b, Type type, Value exponent) {
        Value field = b.zext(b.add(exponent, bias(type)), Scalars.integerLike(b, type));
        return b.bitcast(b.shl(field, fractionBits(type)), type);
    }

    private static int bias(Type type) {
        return type == Type.FLOAT ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    }

    private static int fractionBits(Type type) {
        return (type == Type.FLOAT ? Float.PRECISION : Double.PRECISION) - 1;
    }
}
