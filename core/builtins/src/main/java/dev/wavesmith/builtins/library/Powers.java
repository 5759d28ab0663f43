package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Opcode;
import java.util.List;

/** Powers and roots, with the special cases of C99's annex F and of OpenCL. */
final class Powers {
    private Powers() {}

    static Term pow(Term x, Term y) {
        Term isInteger = y.rint().is(y);
        Term half = y.times(0.5);
        Term isOdd = isInteger.and(half.rint().is(half).not());
        Term isOne = y.is(0).or(x.is(1)).or(x.is(-1).and(y.isInfinite()));
        return signed(x, Pair.of(y), isOdd)
                .unless(x.below(0).and(x.isFinite()).and(isInteger.not()), Double.NaN)
                .unless(isOne, 1);
    }

    /** The undefined forms, such as zero to the zero, come out as the NaN of zero times infinity. */
    static Term powr(Term x, Term y) {
        return Exponentials.exp(Logarithms.precise(x).times(Pair.of(y)), 0);
    }

    static Term pown(Term x, Term n) {
        return signed(x, Pair.ofInteger(n, Opcode.SITOFP, x.type()), n.hasAny(1))
                .unless(n.is(0), 1);
    }

    static Term rootn(Term x, Term n) {
        Pair exponent = Pair.of(x.of(1)).over(Pair.ofInteger(n, Opcode.SITOFP, x.type()));
        Term isOdd = n.hasAny(1);
        return signed(x, exponent, isOdd).unless(n.is(0).or(x.below(0).and(isOdd.not())), Double.NaN);
    }

    private static Term signed(Term x, Pair exponent, Term isOdd) {
        Term magnitude = Exponentials.exp(Logarithms.precise(x.abs()).times(exponent), 0);
        return magnitude.unless(isOdd, magnitude.withSignOf(x));
    }

    /** An estimate for a number near 1, and one step of Newton's method. */
    static Term cbrt(Term x) {
        Term thirds = x.exponent().toFloat(x.type()).times(1.0 / 3).rint().toInt();
        Term a = x.abs().scaled(thirds.times(-3));
        Term estimate = Exponentials.exp2(Logarithms.log2(a).times(1.0 / 3));
        Term root = a.over(estimate.times(estimate)).minus(estimate).fma(1.0 / 3, estimate);
        return root.scaled(thirds).withSignOf(x).unless(x.is(0).or(x.isInfinite()), x);
    }

    /** The length of a vector, scaled so that no square overflows or vanishes. */
    static Term length(List<Term> components) {
        Term largest = largestMagnitude(components);
        Term exponent = largest.exponent();
        return sumOfSquares(scaledDown(components, exponent))
                .sqrt()
                .scaled(exponent)
                .unless(largest.isInfinite(), largest);
    }

    static Term largestMagnitude(List<Term> components) {
        return components.stream().map(Term::abs).reduce(Term::max).orElseThrow();
    }

    static List<Term> scaledDown(List<Term> components, Term exponent) {
        Term down = exponent.negated();
        return components.stream().map(component -> component.scaled(down)).toList();
    }

    static Term sumOfSquares(List<Term> components) {
        Term sum = components.getFirst().times(components.getFirst());
        for (Term component : components.subList(1, components.size())) {
            sum = component.fma(component, sum);
        }
        return sum;
    }
}
