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

    /** What {@code float} loses of a constant. */
    private static double tail(double constant) {
        return constant - (float) constant;
    }

    Value exp2(Value x) {
        if (code.flushesDenormals()) {
            return code.call(Intrinsic.AMDGCN_EXP2, x);
        }
        Value givesDenormal = code.isBelow(x, Float.MIN_EXPONENT);
        Value power = code.call(Intrinsic.AMDGCN_EXP2, b.fadd(x, code.orZero(givesDenormal, EXP_SCALE)));
        return code.scale(power, code.exponentOrZero(givesDenormal, -EXP_SCALE));
    }

    /** Forms {@code x * log2(base)} in twice the precision, and leaves only its fraction to the hardware. */
    Value exp(Value x, double log2OfBase) {
        Value product = code.times(x, log2OfBase);
        if (code.allows(Flags.AFN)) {
            return exp2(product);
        }
        Value lost = code.fma(x, code.constant(log2OfBase), b.fneg(product));
        lost = code.fma(x, code.constant(tail(log2OfBase)), lost);
        Value whole = code.call(Intrinsic.RINT, product);
        Value power = code.call(Intrinsic.AMDGCN_EXP2, b.fadd(b.fsub(product, whole), lost));
        // For NaN the conversion is poison, but any exponent will do.
        Value result = code.scale(power, b.freeze(b.fptosi(whole, Type.I32)));
        result = b.select(code.isBelow(x, UNDERFLOW_EXPONENT / log2OfBase), code.constant(0), result);
        if (code.allows(Flags.NINF)) {
            return result;
        }
        Value overflows = b.fcmp(Predicate.FOGT, x, code.constant((Float.MAX_EXPONENT + 1) / log2OfBase));
        return b.select(overflows, code.constant(Double.POSITIVE_INFINITY), result);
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
        float head = tail(factor) > 0 ? (float) factor : Math.nextDown((float) factor);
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
