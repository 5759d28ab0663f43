package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.FloatClasses;

/** Exponentials, logarithms, powers and sines of {@code float}, from the hardware's base-two and per-turn estimates. */
final class Transcendentals {
    static final double LOG2_E = 1 / Math.log(2);
    static final double LOG2_10 = Math.log(10) / Math.log(2);

    /** Exponents that move any denormal input, or result, into the normal range. */
    private static final int LOG_SCALE = 32;

    private static final int EXP_SCALE = 64;

    /** Two to this rounds to zero. */
    private static final int UNDERFLOW_EXPONENT = -150;

    private final FloatCode code;
    private final Builder b;

    Transcendentals(FloatCode code) {
        this.code = code;
        b = code.b;
    }

    /** The largest {@code float} below a constant, so that what is left of it is positive. */
    private static float head(double constant) {
        return (float) constant < constant ? (float) constant : Math.nextDown((float) constant);
    }

    Value exp2(Value x) {
        if (code.flushesDenormals()) {
            return code.call(Intrinsic.AMDGCN_EXP2, x);
        }
        Value givesDenormal = code.isBelow(x, Float.MIN_EXPONENT);
        Value power = code.call(Intrinsic.AMDGCN_EXP2, b.fadd(x, code.orZero(givesDenormal, EXP_SCALE)));
        return code.scale(power, code.exponentOrZero(givesDenormal, -EXP_SCALE));
    }

    /**
     * Forms {@code x * log2(base)} in twice the precision, and leaves only its fraction to the hardware. The larger part of
     * the product takes an argument that is clamped to just beyond the range of the result. The smaller part is positive
     * and takes the argument itself, so it carries infinities and NaNs through.
     */
    Value exp(Value x, double log2OfBase) {
        if (code.allows(Flags.AFN)) {
            return exp2(code.times(x, log2OfBase));
        }
        Value clamped = code.call(
                Intrinsic.AMDGCN_FMED3,
                x,
                code.constant((UNDERFLOW_EXPONENT - 1) / log2OfBase),
                code.constant((Float.MAX_EXPONENT + 2) / log2OfBase));
        float head = head(log2OfBase);

        Value whole = code.call(Intrinsic.RINT, code.times(clamped, head));
        Value fraction = code.fma(clamped, code.constant(head), b.fneg(whole));
        Value power = code.call(Intrinsic.AMDGCN_EXP2, code.fma(x, code.constant(log2OfBase - head), fraction));
        // For a NaN the conversion is poison, but any exponent will do.
        return code.scale(power, b.freeze(b.fptosi(whole, Type.I32)));
    }

    Value log(Value x, double log2OfBase) {
        if (!code.mayBeDenormal(x)) {
            return changeBase(code.call(Intrinsic.AMDGCN_LOG, x), log2OfBase);
        }
        Value isDenormal = code.isBelow(x, Float.MIN_NORMAL);
        Value log2 = code.call(Intrinsic.AMDGCN_LOG, code.scale(x, code.exponentOrZero(isDenormal, LOG_SCALE)));
        return b.fsub(changeBase(log2, log2OfBase), code.orZero(isDenormal, LOG_SCALE / log2OfBase));
    }

    /** Multiplies by a factor in two parts. Both are positive, so an infinite logarithm stays infinite. */
    private Value changeBase(Value log2, double log2OfBase) {
        double factor = 1 / log2OfBase;
        if (factor == 1 || code.allows(Flags.AFN)) {
            return factor == 1 ? log2 : code.times(log2, factor);
        }
        float head = head(factor);
        return code.fma(log2, code.constant(head), code.times(log2, factor - head));
    }

    /** The legacy product is zero if a factor is, which gives 1 for {@code pow(1, y)} and {@code pow(x, 0)}. */
    Value pow(Value x, Value y) {
        Value magnitude = exp2(code.call(Intrinsic.AMDGCN_FMUL_LEGACY, y, log(code.abs(x), 1)));
        Value isWhole = isWhole(y);
        Value isOdd = b.and(isWhole, b.not(isWhole(code.times(y, 0.5))));
        Value result = b.select(isOdd, code.call(Intrinsic.COPYSIGN, magnitude, x), magnitude);
        if (code.allows(Flags.NNAN)) {
            return result;
        }
        Value isNegative = code.isOfClass(x, FloatClasses.NEGATIVE_NORMAL | FloatClasses.NEGATIVE_SUBNORMAL);
        return b.select(b.and(isNegative, b.not(isWhole)), code.constant(Double.NaN), result);
    }

    private Value isWhole(Value value) {
        return b.fcmp(Predicate.FOEQ, code.call(Intrinsic.TRUNC, value), value);
    }

    Value ofTurns(Intrinsic function, Value radians, boolean needsReduction) {
        Value turns = code.times(radians, 1 / (2 * Math.PI));
        return code.call(function, needsReduction ? code.call(Intrinsic.AMDGCN_FRACT, turns) : turns);
    }
}
