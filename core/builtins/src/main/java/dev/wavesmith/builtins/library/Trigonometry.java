package dev.wavesmith.builtins.library;

/** The circular functions and their inverses. */
final class Trigonometry {
    /** A little over the square of an eighth of a turn. */
    private static final double SQUARE_RANGE = 0.64;

    private static final double TAN_SIXTEENTH_TURN = 0.41421356237309503;
    private static final double TAN_SQUARE_RANGE = TAN_SIXTEENTH_TURN * TAN_SIXTEENTH_TURN;

    /** {@code (sin(r) - r) / r^3}. Like the next three, it takes the square of r. */
    private static final Polynomial SINE =
            Polynomial.ofSeries(0, SQUARE_RANGE, 1, k -> -Polynomial.alternating(k) / Polynomial.factorial(2 * k + 3));

    /** {@code (cos(r) - 1 + r^2 / 2) / r^4}. */
    private static final Polynomial COSINE =
            Polynomial.ofSeries(0, SQUARE_RANGE, 0.5, k -> Polynomial.alternating(k) / Polynomial.factorial(2 * k + 4));

    /** {@code (asin(r) - r) / r^3}. */
    private static final Polynomial ARC_SINE = Polynomial.ofSeries(0, 0.25, 0.25, k -> arcSineCoefficient(k + 1));

    /** {@code (atan(r) - r) / r^3}. */
    private static final Polynomial ARC_TANGENT =
            Polynomial.ofSeries(0, TAN_SQUARE_RANGE, TAN_SQUARE_RANGE, k -> -Polynomial.alternating(k) / (2 * k + 3));

    /** The sine and the cosine of one angle. */
    record Point(Term sine, Term cosine) {
        Term tangent() {
            return sine.over(cosine);
        }
    }

    private Trigonometry() {}

    static Point ofRadians(Term x) {
        Point point = of(Angle.ofRadians(x.abs()));
        return new Point(point.sine.unless(x.hasSignBit(), point.sine.negated()), point.cosine);
    }

    /** Adding zero makes a zero positive, as OpenCL wants it at whole and half turns. */
    static Point ofHalfTurns(Term x) {
        Point point = of(Angle.ofHalfTurns(x.abs()));
        Term sine = point.sine.plus(0);
        return new Point(sine.unless(x.hasSignBit(), sine.negated()), point.cosine.plus(0));
    }

    private static Point of(Angle angle) {
        Term r = angle.rest();
        Term square = r.times(r);
        Term sineSeries = SINE.at(square);
        Term cosineSeries = COSINE.at(square);
        Term sine = r.times(square).fma(sineSeries, r);
        Term cosine = square.fma(square.fma(cosineSeries, r.of(-0.5)), r.of(1));
        Term swaps = angle.quadrant().hasAny(1);
        Term y = swaps.choose(cosine, sine);
        Term x = swaps.choose(sine, cosine);
        return new Point(
                y.unless(angle.quadrant().hasAny(2), y.negated()),
                x.unless(angle.quadrant().plus(1).hasAny(2), x.negated()));
    }

    static Term asin(Term x) {
        Term angle = reducedArcSine(x);
        return angle.unless(x.abs().above(0.5), fromQuarterTurns(1, angle.times(-2)))
                .withSignOf(x);
    }

    static Term acos(Term x) {
        Term angle = reducedArcSine(x);
        return fromQuarterTurns(1, angle.withSignOf(x).negated())
                .unless(x.above(0.5), angle.times(2))
                .unless(x.below(-0.5), fromQuarterTurns(2, angle.times(-2)));
    }

    /** The arc sine of |x| up to a half. Beyond, where that grows steep, half the arc cosine of |x|. */
    private static Term reducedArcSine(Term x) {
        Term a = x.abs();
        Term isSteep = a.above(0.5);
        Term square = a.times(a).unless(isSteep, a.fma(-0.5, x.of(0.5)));
        Term sine = a.unless(isSteep, square.sqrt());
        return sine.times(square).fma(ARC_SINE.at(square), sine);
    }

    private static double arcSineCoefficient(int n) {
        double product = 1;
        for (int i = 1; i <= n; i++) {
            product *= (2.0 * i - 1) / (2 * i);
        }
        return product / (2 * n + 1);
    }

    /** Folds the point into the first octant, and turns the upper half of that back by an eighth of a turn. */
    static Term atan2(Term y, Term x) {
        Term isSteep = y.abs().above(x.abs());
        Term bothInfinite = x.isInfinite().and(y.isInfinite());
        Term small = isSteep.choose(x.abs(), y.abs()).unless(bothInfinite, 1);
        Term large = isSteep.choose(y.abs(), x.abs());
        Term ratio = small.over(large.unless(bothInfinite.or(large.is(0)), 1));
        Term isUpper = ratio.above(TAN_SIXTEENTH_TURN);
        Term t = ratio.unless(isUpper, ratio.minus(1).over(ratio.plus(1)));
        Term square = t.times(t);

        Term angle = t.times(square).fma(ARC_TANGENT.at(square), t);
        Term inOctant = angle.unless(isUpper, fromQuarterTurns(0.5, angle));
        Term inQuadrant = inOctant.unless(isSteep, fromQuarterTurns(1, inOctant.negated()));
        return inQuadrant
                .unless(x.hasSignBit(), fromQuarterTurns(2, inQuadrant.negated()))
                .withSignOf(y);
    }

    private static Term fromQuarterTurns(double count, Term angle) {
        return Irrational.HALF_PI
                .part(0, angle)
                .fma(count, Irrational.HALF_PI.part(1, angle).fma(count, angle));
    }
}
