package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Division and remainder of floating-point numbers. A division of {@code float} or {@code double} that must be
 * correctly rounded stays for selection; flags and {@code !fpmath} allow something shorter.
 */
final class FloatDivision {
    /** What a reciprocal good to one unit, and a multiplication, are sure to reach. */
    private static final double RECIPROCAL_DIVISION_ULPS = 2.5;

    /** Quotient bits that one round of the remainder finds; few enough that an estimated reciprocal gets them right. */
    private static final int REMAINDER_STEP_BITS = 18;

    private FloatDivision() {}

    static @Nullable Value divide(FloatCode code) {
        Builder b = code.b;
        Value dividend = code.original.operand(0);
        Value divisor = code.original.operand(1);
        boolean approximate = code.allows(Flags.AFN);
        boolean relaxed = approximate || code.allows(Flags.ARCP) || code.allowedUlps() >= RECIPROCAL_DIVISION_ULPS;
        if (divisor instanceof ConstantFloat constant && hasUsableReciprocal(constant, relaxed)) {
            return b.fmul(dividend, code.constant(1 / constant.value())).setFlags(code.original.flags());
        }
        if (code.type == Type.DOUBLE) {
            return approximate ? refinedDouble(code, dividend, divisor) : null;
        }
        boolean isHalf = code.type == Type.HALF;
        if (approximate || (isHalf && (relaxed || isUnit(dividend)))) {
            boolean ofRoot = divisor.is(Intrinsic.AMDGCN_SQRT) && approximate;
            return times(
                    code,
                    dividend,
                    ofRoot
                            ? code.call(Intrinsic.AMDGCN_RSQ, ((Instruction) divisor).operand(0))
                            : code.call(Intrinsic.AMDGCN_RCP, divisor));
        }
        if (isHalf) {
            return b.fptrunc(ofHalves(b, b.fpext(dividend, Type.FLOAT), b.fpext(divisor, Type.FLOAT)), Type.HALF);
        }
        if (code.allowedUlps() >= 1 && (isUnit(dividend) || code.allows(Flags.ARCP))) {
            return times(code, dividend, reciprocal(code, divisor));
        }
        if (code.allowedUlps() >= RECIPROCAL_DIVISION_ULPS) {
            return code.flushesDenormals()
                    ? withScaledDivisor(code, dividend, divisor)
                    : bySignificands(code, dividend, divisor);
        }
        return null;
    }

    private static boolean isUnit(Value value) {
        return value instanceof ConstantFloat constant && Math.abs(constant.value()) == 1;
    }

    /** Whether the divisor and its reciprocal are both normal, and the latter exact unless that is not needed. */
    private static boolean hasUsableReciprocal(ConstantFloat divisor, boolean relaxed) {
        FloatType format = (FloatType) divisor.type();
        double leastNormal = format.decode(1L << format.fractionBits());
        double magnitude = Math.abs(divisor.value());
        return magnitude >= leastNormal
                && 1 / magnitude >= leastNormal
                && (relaxed || magnitude == Math.scalb(1.0, Math.getExponent(magnitude)));
    }

    private static Value times(FloatCode code, Value dividend, Value reciprocal) {
        if (dividend instanceof ConstantFloat constant && isUnit(constant)) {
            return constant.value() < 0 ? code.b.fneg(reciprocal) : reciprocal;
        }
        return code.b.fmul(dividend, reciprocal).setFlags(code.original.flags());
    }

    private static Value reciprocal(FloatCode code, Value divisor) {
        if (code.flushesDenormals()) {
            return code.call(Intrinsic.AMDGCN_RCP, divisor);
        }
        return code.scale(
                code.call(Intrinsic.AMDGCN_RCP, code.significand(divisor)), code.b.neg(code.exponent(divisor)));
    }

    /** Nothing on the way is denormal, and only the last step can overflow. */
    private static Value bySignificands(FloatCode code, Value dividend, Value divisor) {
        Builder b = code.b;
        Value reciprocal = code.call(Intrinsic.AMDGCN_RCP, code.significand(divisor));
        Value exponent = b.sub(code.exponent(dividend), code.exponent(divisor));
        return code.scale(b.fmul(code.significand(dividend), reciprocal), exponent);
    }

    /** Scales down a divisor whose reciprocal would be flushed. */
    static Value withScaledDivisor(FloatCode code, Value dividend, Value divisor) {
        Builder b = code.b;
        Value isHuge = b.fcmp(Predicate.FOGT, code.abs(divisor), code.constant(0x1p96));
        Value factor = b.select(isHuge, code.constant(0x1p-32), code.constant(1));
        return b.fmul(factor, b.fmul(dividend, code.call(Intrinsic.AMDGCN_RCP, b.fmul(divisor, factor))));
    }

    /**
     * The {@code float} quotient of two extended halves, close enough to round correctly to {@code half}: unless exact,
     * it is further from any tie than the error that one Newton step leaves.
     */
    static Value ofHalves(Builder b, Value dividend, Value divisor) {
        Value reciprocal = b.intrinsic(Intrinsic.AMDGCN_RCP, Type.FLOAT, divisor);
        Value estimate = b.fmul(dividend, reciprocal);
        Value residual = b.intrinsic(Intrinsic.FMA, Type.FLOAT, b.fneg(divisor), estimate, dividend);
        Value quotient = b.intrinsic(Intrinsic.FMA, Type.FLOAT, residual, reciprocal, estimate);
        return b.intrinsic(Intrinsic.AMDGCN_DIV_FIXUP, Type.FLOAT, quotient, divisor, dividend);
    }

    private static Value refinedDouble(FloatCode code, Value dividend, Value divisor) {
        Value reciprocal = code.call(Intrinsic.AMDGCN_RCP, divisor);
        for (int step = 0; step < 2; step++) {
            reciprocal = code.fma(code.residual(code.constant(1), divisor, reciprocal), reciprocal, reciprocal);
        }
        Value quotient = code.b.fmul(dividend, reciprocal);
        return code.fma(code.residual(dividend, divisor, quotient), reciprocal, quotient);
    }

    /** The exact remainder: long division of the significands, in which every partial remainder is representable. */
    static Value remainder(FloatCode code) {
        Builder b = code.b;
        Value dividend = code.original.operand(0);
        Value divisor = code.original.operand(1);
        if (code.allows(Flags.AFN)) {
            Value quotient = b.fdiv(dividend, divisor).setFlags(code.original.flags());
            return code.residual(dividend, code.call(Intrinsic.TRUNC, quotient), divisor);
        }
        Value modulus = code.significand(code.abs(divisor));
        Value reciprocal = code.call(Intrinsic.AMDGCN_RCP, modulus);
        Value start = code.significand(code.abs(dividend));
        Value exponent = code.exponent(divisor);
        Value distance = b.sub(code.exponent(dividend), exponent);

        Flow.Repeat loop = Flow.repeat(b, code.original, "remainder");
        Instruction partial = loop.variable(start);
        Instruction bitsLeft = loop.variable(distance);
        Value step = b.intrinsic(Intrinsic.SMIN, Type.I32, bitsLeft, b.i32(REMAINDER_STEP_BITS));
        Value shifted = code.scale(partial, step);
        Value nearest = code.residual(shifted, code.call(Intrinsic.RINT, b.fmul(shifted, reciprocal)), modulus);
        Value reduced = b.select(code.isBelow(nearest, 0), b.fadd(nearest, modulus), nearest);
        Value nextBitsLeft = b.sub(bitsLeft, step);
        loop.assign(partial, reduced);
        loop.assign(bitsLeft, nextBitsLeft);
        loop.repeatWhile(b.icmp(Predicate.NE, nextBitsLeft, 0));

        // A zero or NaN divisor, or a dividend that is not finite, has made this NaN.
        Value result = code.call(Intrinsic.COPYSIGN, code.scale(reduced, exponent), dividend);
        return b.select(b.fcmp(Predicate.FOLT, code.abs(dividend), code.abs(divisor)), dividend, result);
    }
}
