package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An angle as a number of quarter turns, of which only two bits count, and a rest of at most an eighth of a turn. */
record Angle(Term quadrant, Term rest) {
    private static final int WORD = Integer.SIZE;

    /** Enough of the fraction of 2/pi for the largest {@code double}. */
    private static final int TABLE_BITS = 1280;

    private static final BigInteger TWO_OVER_PI = twoOverPi();

    /** Reduces a magnitude in radians: by Cody and Waite's method, or if it is too large by Payne and Hanek's. */
    static Angle ofRadians(Term a) {
        Term quarters = a.times(2 / Math.PI).rint();
        Term rest = a;
        for (int part = 0; part < 3; part++) {
            rest = quarters.negated().fma(Irrational.HALF_PI.part(part, a), rest);
        }
        Term isLarge = a.above(a.type() == Type.FLOAT ? 0x1p17 : 0x1p30).and(a.isFinite());
        List<Term> reduced = a.code().when(isLarge, () -> reduceLarge(a), List.of(quarters.toInt(), rest));
        return new Angle(reduced.get(0), reduced.get(1));
    }

    /** Reduces a magnitude in half turns, which is exact. */
    static Angle ofHalfTurns(Term a) {
        Term withinTurn = a.times(0.5).rint().fma(-2, a);
        Term quarters = withinTurn.times(2).rint();
        Term rest = quarters.fma(-0.5, withinTurn).times(2);
        return new Angle(
                quarters.toInt(), rest.fma(Irrational.HALF_PI.part(0, a), rest.times(Irrational.HALF_PI.part(1, a))));
    }

    /** Multiplies the significand with just those bits of 2/pi that reach the last two bits of the product's integer part, or its fraction. */
    private static List<Term> reduceLarge(Term a) {
        int fractionBits = a.precision() - 1;
        Term significand = a.bits()
                .and((1L << fractionBits) - 1)
                .or(a.bits().ofBits(1L << fractionBits))
                .resized(Type.I64, true);
        List<Term> factor = a.type() == Type.FLOAT
                ? List.of(significand)
                : List.of(significand.and(0xffff_ffffL), significand.shiftedRight(WORD));
        List<Term> window = window(a, 3 * factor.size());
        List<Term> product = multiply(window, factor);

        // Rounding to the nearest quadrant leaves a signed fraction. Its magnitude is summed up without cancellation.
        Term top = product.getLast();
        Term quadrant = top.plus(1 << (WORD - 3)).shiftedRight(WORD - 2);
        Term sign = top.shiftedLeft(2).apply(Opcode.ASHR, top.of(WORD - 1));
        Pair fraction = Pair.of(a.of(0));
        for (int i = 0; i < product.size(); i++) {
            Term word = product.get(i).xor(sign);
            Term magnitude = i == product.size() - 1 ? word.and((1L << (WORD - 2)) - 1) : word;
            fraction = fraction.times(0x1p-32).plus(Pair.ofInteger(magnitude, Opcode.UITOFP, a.type()));
        }
        Term rest = fraction.times(Pair.of(Irrational.HALF_PI, a)).rounded().times(0x1p-30);
        return List.of(quadrant, rest.unless(sign.below(0), rest.negated()));
    }

    /** Words of 2/pi, lowest first. They are picked by a tree of selects, so that no target needs a table in memory. */
    private static List<Term> window(Term a, int count) {
        // The table starts with a word of zeros, so its bit i is worth 2^(31 - i).
        int bias = WORD - 2 - a.precision();
        Term firstBit = a.exponent().plus(bias);
        int longestSkip = Integer.highestOneBit((a.exponentLimit() + bias) / WORD);
        List<Term> words = new ArrayList<>();
        for (int i = 0; i < count + 2 * longestSkip; i++) {
            words.add(a.code().i32(TWO_OVER_PI.shiftRight(TABLE_BITS - i * WORD).intValue()));
        }
        for (int skip = longestSkip; skip > 0; skip /= 2) {
            Term skips = firstBit.hasAny((long) skip * WORD);
            for (int i = 0; i < count + skip; i++) {
                words.set(i, skips.choose(words.get(i + skip), words.get(i)));
            }
        }
        List<Term> window = new ArrayList<>();
        for (int i = count - 1; i >= 0; i--) {
            window.add(words.get(i).call(Intrinsic.FSHL, words.get(i + 1), firstBit));
        }
        return window;
    }

    /** The low words of a product. The words of {@code factor} are held in {@code i64}. */
    private static List<Term> multiply(List<Term> words, List<Term> factor) {
        Term zero = factor.getFirst().of(0);
        List<Term> product = new ArrayList<>(Collections.nCopies(words.size(), zero));
        for (int row = 0; row < factor.size(); row++) {
            Term carry = zero;
            for (int i = row; i < words.size(); i++) {
                Term sum = words.get(i - row)
                        .resized(Type.I64, true)
                        .times(factor.get(row))
                        .plus(product.get(i))
                        .plus(carry);
                product.set(i, sum.and(0xffff_ffffL));
                carry = sum.shiftedRight(WORD);
            }
        }
        return product.stream().map(word -> word.resized(Type.I32, true)).toList();
    }

    /** By Machin's formula, in fixed point. */
    private static BigInteger twoOverPi() {
        int bits = TABLE_BITS + WORD;
        BigInteger quarterPi = arcCotangent(5, bits).shiftLeft(2).subtract(arcCotangent(239, bits));
        return BigInteger.ONE.shiftLeft(TABLE_BITS + bits - 1).divide(quarterPi);
    }

    private static BigInteger arcCotangent(long n, int bits) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(n));
        for (int odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(BigInteger.valueOf(-n * n));
        }
        return sum;
    }
}
