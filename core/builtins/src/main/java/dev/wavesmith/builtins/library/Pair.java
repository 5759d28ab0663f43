package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;

/** A number in about twice a float's precision, as the unevaluated sum of two (Dekker; Knuth, section 4.2.2). */
record Pair(Term high, Term low) {
    static Pair of(Term x) {
        return new Pair(x, x.of(0));
    }

    static Pair of(Irrational number, Term like) {
        return new Pair(number.part(0, like), number.part(1, like));
    }

    /** An {@code i32}, exactly. */
    static Pair ofInteger(Term integer, Opcode conversion, Type type) {
        return sum(integer.and(-0x100).cast(conversion, type), integer.and(0xff).toFloat(type));
    }

    /** Exact. */
    static Pair sum(Term a, Term b) {
        Term sum = a.plus(b);
        Term ofB = sum.minus(a);
        return new Pair(sum, a.minus(sum.minus(ofB)).plus(b.minus(ofB)));
    }

    /** Exact. If it overflows, only the high part means anything. */
    static Pair product(Term a, Term b) {
        Term product = a.times(b);
        return new Pair(product, a.fma(b, product.negated()));
    }

    Pair plus(Pair other) {
        Pair sum = sum(high, other.high);
        return normalized(sum.high, sum.low.plus(low.plus(other.low)));
    }

    Pair plus(Term other) {
        Pair sum = sum(high, other);
        return normalized(sum.high, sum.low.plus(low));
    }

    Pair times(Pair other) {
        Pair product = product(high, other.high);
        return new Pair(product.high, high.fma(other.low, low.fma(other.high, product.low)));
    }

    Pair over(Pair divisor) {
        Term reciprocal = high.of(1).over(divisor.high);
        Term quotient = high.times(reciprocal);
        Term remainder = quotient.negated()
                .fma(divisor.low, quotient.negated().fma(divisor.high, high).plus(low));
        return new Pair(quotient, remainder.times(reciprocal));
    }

    /** Times a power of two, or its negative. */
    Pair times(double power) {
        return new Pair(high.times(power), low.times(power));
    }

    Pair unless(Term condition, Pair special) {
        return new Pair(high.unless(condition, special.high), low.unless(condition, special.low));
    }

    Term rounded() {
        return high.plus(low);
    }

    private static Pair normalized(Term large, Term small) {
        Term sum = large.plus(small);
        return new Pair(sum, small.minus(sum.minus(large)));
    }
}
