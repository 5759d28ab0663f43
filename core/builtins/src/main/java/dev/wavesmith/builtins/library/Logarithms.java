package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;

/**
 * Logarithms, and the inverse hyperbolic functions that are made from them. All use {@code ln(1 + f) = 2 atanh(s)} for
 * {@code s = f / (2 + f)}.
 */
final class Logarithms {
    private static final double LOG2_E = 1.4426950408889634;
    private static final double LOG10_E = 0.4342944819032518;

    /** The most that the square of s can be. */
    private static final double SQUARE_RANGE = 0.0295;

    /** {@code 2 (atanh(s) - s - s^3 / 3) / s^5}, by the square of s. */
    private static final Polynomial PRECISE_ATANH = Polynomial.ofSeries(0, SQUARE_RANGE, 0.5, k -> 2.0 / (2 * k + 5));

    /** {@code 2 (atanh(s) - s) / s^3}, by the square of s. */
    private static final Polynomial ATANH = Polynomial.ofSeries(0, SQUARE_RANGE, SQUARE_RANGE, k -> 2.0 / (2 * k + 3));

    /** {@code x = 2^exponent * (1 + fraction)}, where the last factor is within the square root of two from 1. */
    private record Reduced(Term exponent, Term fraction) {}

    private Logarithms() {}

    static Term log(Term x) {
        return x.code().primitives.isAccurate(Intrinsic.LOG, x.type()) ? x.call(Intrinsic.LOG) : natural(x, x.of(0));
    }

    static Term log2(Term x) {
        if (x.code().primitives.isAccurate(Intrinsic.LOG2, x.type())) {
            return x.call(Intrinsic.LOG2);
        }
        Reduced reduced = reduce(x);
        return withLimits(x, nearOne(reduced.fraction, x.of(0)).fma(LOG2_E, reduced.exponent));
    }

    static Term log10(Term x) {
        if (x.code().primitives.isAccurate(Intrinsic.LOG10, x.type())) {
            return x.call(Intrinsic.LOG10);
        }
        Reduced reduced = reduce(x);
        Term small =
                nearOne(reduced.fraction, x.of(0)).fma(LOG10_E, reduced.exponent.times(Irrational.LOG10_2.part(1, x)));
        return withLimits(x, reduced.exponent.fma(Irrational.LOG10_2.part(0, x), small));
    }

    static Term log1p(Term x) {
        Pair sum = Pair.sum(x, x.of(1));
        return natural(sum.high(), sum.low().over(sum.high())).unless(x.is(0), x);
    }

    /** The logarithm with about ten more bits, which a power needs because it magnifies the error. */
    static Pair precise(Term x) {
        Reduced reduced = reduce(x);
        Pair s = Pair.of(reduced.fraction).over(Pair.sum(reduced.fraction, x.of(2)));
        Pair square = s.times(s);
        Term tail = square.high().times(PRECISE_ATANH.at(square.high()));
        Pair series = s.times(2)
                .plus(s.times(square).times(Pair.of(Irrational.TWO_THIRDS, x).plus(tail)));
        Pair result =
                Pair.of(reduced.exponent).times(Pair.of(Irrational.LN_2, x)).plus(series);
        return new Pair(withLimits(x, result.high()), result.low());
    }

    static Term asinh(Term x) {
        Term a = x.abs();
        return ofSumWithRoot(a, a.plus(a.times(a).over(a.fma(a, x.of(1)).sqrt().plus(1))))
                .withSignOf(x);
    }

    static Term acosh(Term x) {
        Term excess = x.minus(1);
        return ofSumWithRoot(x, excess.plus(excess.fma(excess, excess.times(2)).sqrt()))
                .unless(x.below(1), Double.NaN);
    }

    static Term atanh(Term x) {
        Term a = x.abs();
        return log1p(a.times(2).over(x.of(1).minus(a))).times(0.5).withSignOf(x);
    }

    /** {@code ln(1 + excess)}, which for a large {@code a}, whose square might overflow, is {@code ln(2a)}. */
    private static Term ofSumWithRoot(Term a, Term excess) {
        Term isLarge = a.above(Math.scalb(1.0, a.precision()));
        return log1p(excess.unless(isLarge, a)).plus(a.of(0).unless(isLarge, Irrational.LN_2.part(0, a)));
    }

    private static Term natural(Term x, Term correction) {
        Reduced reduced = reduce(x);
        Term small = reduced.exponent.fma(Irrational.LN_2.part(1, x), correction);
        return withLimits(x, reduced.exponent.fma(Irrational.LN_2.part(0, x), nearOne(reduced.fraction, small)));
    }

    private static Reduced reduce(Term x) {
        Term significand = x.significand();
        Term isLow = significand.below(Math.sqrt(0.5));
        Term exponent = x.exponent().minus(isLow.resized(Type.I32, true));
        return new Reduced(
                exponent.toFloat(x.type()),
                significand.unless(isLow, significand.times(2)).minus(1));
    }

    /** {@code ln(1 + f) + small}. Since {@code 2s = f - s f}, the error of the division only touches a correction. */
    private static Term nearOne(Term f, Term small) {
        Term s = f.over(f.plus(2));
        Term square = s.times(s);
        Term series = ATANH.at(square);
        return f.plus(s.fma(square.fma(series, f.negated()), small));
    }

    private static Term withLimits(Term x, Term logarithm) {
        return logarithm
                .unless(x.is(Double.POSITIVE_INFINITY), x)
                .unless(x.is(0), Double.NEGATIVE_INFINITY)
                .unless(x.below(0), Double.NaN);
    }
}
