package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Type;
import java.util.List;

/** The error function and the gamma function. */
final class SpecialFunctions {
    private static final double SQRT_PI = 1.772453850905516;

    /** Where the map from all magnitudes onto [-1, 1] has its zero. */
    private static final double CENTRE = 4;

    /** Here erfc has underflowed in every format. */
    private static final double ERFC_LIMIT = 28;

    /** The fraction converges most slowly where it takes over, at a half; so many terms reach a double's precision there. */
    private static final int FRACTION_TERMS = 2000;

    /** The coefficients of Stirling's series, {@code B(2k) / (2k (2k - 1))}. */
    private static final List<Double> STIRLING = List.of(
            1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156, -3617.0 / 122400);

    /** {@code erf(a) / a}, by the square of a. */
    private static final Polynomial ERF = Polynomial.ofSeries(
            0, 1, 0.25, k -> 2 / SQRT_PI * Polynomial.alternating(k) / (Polynomial.factorial(k) * (2 * k + 1)));

    /** {@code (1 + 2a) exp(a^2) erfc(a)}, by the image of a in [-1, 1]. */
    private static final Polynomial ERFC = new Polynomial(-1, 1, 0.1, at -> {
        double point = CENTRE * (1 + at) / (1 - at);
        return (1 + 2 * point) * scaledErfc(point);
    });

    private SpecialFunctions() {}

    static Term erf(Term x) {
        Term a = x.abs();
        Term series = ERF.at(a.times(a));
        return x.of(1).minus(tail(a)).unless(a.below(1), a.times(series)).withSignOf(x);
    }

    static Term erfc(Term x) {
        Term tail = tail(x.abs());
        return tail.unless(x.below(0), x.of(2).minus(tail));
    }

    /** erfc of a magnitude, by Shepherd and Laframboise's form: {@code (1 + 2a) exp(a^2) erfc(a)} is nearly constant. */
    private static Term tail(Term magnitude) {
        Term a = magnitude.atMost(ERFC_LIMIT);
        Term t = a.minus(CENTRE).over(a.plus(CENTRE));
        Term factor = ERFC.at(t);
        return factor.over(a.fma(2, a.of(1))).times(Exponentials.exp(Pair.product(a.negated(), a), 0));
    }

    /** {@code exp(a^2) erfc(a)} at compile time: by its power series near zero, and else by Laplace's continued fraction. */
    private static double scaledErfc(double a) {
        if (a < 0.5) {
            double sum = 1;
            for (int k = 30; k > 0; k--) {
                sum = 1 + sum * 2 * a * a / (2 * k + 1);
            }
            return StrictMath.exp(a * a) - 2 / SQRT_PI * a * sum;
        }
        double fraction = a;
        for (int k = FRACTION_TERMS; k > 0; k--) {
            fraction = a + k / (2 * fraction);
        }
        return 1 / (SQRT_PI * fraction);
    }

    static Term lgamma(Term x) {
        return logGamma(x).high().unless(x.is(1).or(x.is(2)), 0);
    }

    static Term tgamma(Term x) {
        return Exponentials.exp(logGamma(x), 0)
                .withSignOf(signOfGamma(x))
                .unless(x.below(0).and(x.rint().is(x)), Double.NaN);
    }

    /** A number with the sign of gamma; zero at its poles. */
    static Term signOfGamma(Term x) {
        return Trigonometry.ofHalfTurns(x).sine().unless(x.above(0), 1);
    }

    /** {@code gamma(a) = a! / a}, and by the reflection formula {@code |gamma(-a)| = pi / (a! |sinpi(a)|)}. */
    private static Pair logGamma(Term x) {
        Term a = x.abs();
        Term reflects = x.below(-Math.scalb(1.0, -x.precision()));
        Pair factorial = logFactorial(a);
        Term divisor =
                a.unless(reflects, Trigonometry.ofHalfTurns(a).sine().abs().over(Math.PI));
        Pair result = factorial
                .unless(reflects, factorial.times(-1))
                .plus(Logarithms.precise(divisor).times(-1));
        // Pairs turn the infinities of poles and of overflow into NaN.
        return result.unless(result.high().isNan().and(x.isNan().not()), Pair.of(x.of(Double.POSITIVE_INFINITY)));
    }

    /** By Stirling's series, after a small argument has been moved up to where that is precise. */
    private static Pair logFactorial(Term a) {
        boolean isFloat = a.type() == Type.FLOAT;
        int shift = isFloat ? 5 : 10;
        Term isSmall = a.below(shift);
        Pair skipped = Pair.sum(a, a.of(1));
        for (int i = 2; i < shift; i++) {
            skipped = skipped.times(Pair.sum(a, a.of(i)));
        }
        Pair y = Pair.sum(a, a.of(1).unless(isSmall, shift));
        Term inverse = a.of(1).over(y.high());
        Term series = a.of(0);
        for (double coefficient : STIRLING.subList(0, isFloat ? STIRLING.size() / 2 : STIRLING.size())
                .reversed()) {
            series = series.fma(inverse.times(inverse), a.of(coefficient));
        }
        Pair leading = y.plus(a.of(-0.5)).times(log(y).plus(a.of(-1)));
        Pair stirling = leading.plus(Pair.of(Irrational.LN_SQRT_TWO_PI, a).plus(a.of(-0.5)))
                .plus(series.times(inverse));
        return stirling.unless(isSmall, stirling.plus(log(skipped).times(-1)));
    }

    private static Pair log(Pair x) {
        return Logarithms.precise(x.high()).plus(x.low().over(x.high()));
    }
}
