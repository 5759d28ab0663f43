package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import java.util.List;

/** The exact remainders of a division of floats. */
final class Remainders {
    /** How many bits of the quotient one step finds; few enough for a {@code float} to hold them exactly. */
    private static final int STEP_BITS = 20;

    /** OpenCL's {@code remquo} gives seven bits of the quotient. */
    private static final int QUOTIENT_MASK = 0x7f;

    /** A remainder, and the low bits of the quotient that goes with it. */
    record Division(Term remainder, Term quotient) {}

    private Remainders() {}

    static Term fmod(Term x, Term y) {
        return ofMagnitudes(x, y).remainder.withSignOf(x);
    }

    /** For the quotient that is rounded to nearest even. */
    static Division nearest(Term x, Term y) {
        Division down = ofMagnitudes(x, y);
        Term twice = down.remainder.times(2);
        Term roundsUp = twice.above(y.abs()).or(twice.is(y.abs()).and(down.quotient.hasAny(1)));
        Term remainder = down.remainder.unless(roundsUp, down.remainder.minus(y.abs()));
        Term quotient = down.quotient.plus(roundsUp.resized(Type.I32, true)).and(QUOTIENT_MASK);
        return new Division(
                remainder.unless(x.hasSignBit(), remainder.negated()),
                quotient.unless(x.hasSignBit().xor(y.hasSignBit()), quotient.negated()));
    }

    /** Long division. A digit that the rounded quotient makes too large is put right at once. */
    private static Division ofMagnitudes(Term x, Term y) {
        Code code = x.code();
        Term divisor = y.abs();
        Term dividend = x.abs().unless(x.isInfinite().or(divisor.above(0).not()), Double.NaN);
        List<Term> result = code.repeat(
                List.of(dividend, code.i32(0)), state -> state.getFirst().test(Predicate.FOGE, divisor), state -> {
                    Term rest = state.getFirst();
                    Term place = rest.exponent()
                            .minus(divisor.exponent())
                            .minus(STEP_BITS)
                            .max(code.i32(0));
                    Term unit = divisor.scaled(place);
                    Term guess = rest.over(unit).call(Intrinsic.TRUNC).max(x.of(1));
                    Term digit = guess.unless(guess.negated().fma(unit, rest).below(0), guess.minus(1));
                    Term lowBits = digit.toInt().apply(Opcode.SHL, place.min(code.i32(Integer.SIZE - 1)));
                    return List.of(
                            digit.negated().fma(unit, rest), state.getLast().plus(lowBits));
                });
        return new Division(result.getFirst(), result.getLast());
    }
}
