package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Intrinsic;

/** Exponentials, and the hyperbolic functions that are made from them. */
final class Exponentials {
    private static final double LN_2 = 0.6931471805599453;

    /** A little over half of ln 2. */
    private static final double REDUCED_RANGE = 0.35;

    /** {@code (sinh(a) - a) / a^3}, by the square of a. */
    private static final Polynomial SINH = Polynomial.ofSeries(0, 1, 1, k -> 1 / Polynomial.factorial(2 * k + 3));

    /** {@code (e^r - 1 - r) / r^2}. */
    private static final Polynomial EXP =
            Polynomial.ofSeries(-REDUCED_RANGE, REDUCED_RANGE, REDUCED_RANGE, k -> 1 / Polynomial.factorial(k + 2));

    /** {@code x = steps * ln 2 + rest}. */
    private record Reduced(Term steps, Term rest) {}

    private Exponentials() {}

    static Term exp(Term x) {
        return x.code().primitives.isAccurate(Intrinsic.EXP, x.type()) ? x.call(Intrinsic.EXP) : exp(Pair.of(x), 0);
    }

    static Term exp2(Term x) {
        if (x.code().primitives.isAccurate(Intrinsic.EXP2, x.type())) {
            return x.call(Intrinsic.EXP2);
        }
        Term bounded = x.atMost(saturation(x)).atLeast(-saturation(x));
        Term steps = bounded.rint();
        return nearZero(bounded.minus(steps).times(LN_2)).plus(1).scaled(steps.toInt());
    }

    static Term exp10(Term x) {
        return x.code().primitives.isAccurate(Intrinsic.EXP10, x.type())
                ? x.call(Intrinsic.EXP10)
                : exp(Pair.of(x).times(Pair.of(Irrational.LN_10, x)), 0);
    }

    /** {@code e^x * 2^scale}, which does not overflow before the scaling. */
    static Term exp(Pair x, int scale) {
        Reduced reduced = reduce(x.high());
        Term low = x.low().unless(x.high().abs().above(saturation(x.high())), 0);
        return nearZero(reduced.rest.plus(low)).plus(1).scaled(reduced.steps.plus(scale));
    }

    static Term expm1(Term x) {
        Reduced reduced = reduce(x);
        // Half of everything, because the power alone may overflow where the result does not.
        Term halfPower = x.of(0.5).scaled(reduced.steps.min(reduced.steps.of(x.exponentLimit())));
        Term result =
                halfPower.fma(nearZero(reduced.rest), halfPower.minus(0.5)).times(2);
        return result.unless(reduced.steps.above(x.exponentLimit()), Double.POSITIVE_INFINITY)
                .unless(x.abs().below(Math.scalb(1.0, -x.precision())), x);
    }

    static Term cosh(Term x) {
        Term half = exp(Pair.of(x.abs()), -1);
        return half.plus(x.of(0.25).over(half));
    }

    static Term sinh(Term x) {
        Term a = x.abs();
        Term square = a.times(a);
        Term series = a.times(square).fma(SINH.at(square), a);
        Term half = exp(Pair.of(a), -1);
        return half.minus(x.of(0.25).over(half)).unless(a.below(1), series).withSignOf(x);
    }

    static Term tanh(Term x) {
        Term growth = expm1(x.abs().times(2).atMost(x.precision()));
        return growth.over(growth.plus(2)).withSignOf(x);
    }

    /** A base-two exponent beyond which every result is zero or infinite. */
    private static int saturation(Term x) {
        return x.exponentLimit() + x.precision() + 2;
    }

    private static Reduced reduce(Term x) {
        Term bounded = x.atMost(saturation(x)).atLeast(-saturation(x));
        Term steps = bounded.times(1 / LN_2).rint();
        Term back = steps.negated();
        return new Reduced(
                steps.toInt(), back.fma(Irrational.LN_2.part(1, x), back.fma(Irrational.LN_2.part(0, x), bounded)));
    }

    /** {@code e^r - 1} for a reduced argument. */
    private static Term nearZero(Term r) {
        return r.times(r).fma(EXP.at(r), r);
    }
}
