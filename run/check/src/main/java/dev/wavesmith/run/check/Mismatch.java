package dev.wavesmith.run.check;

import java.util.HexFormat;

/**
 * A word of a buffer in which the machine code and the interpreter disagree, and where other legal implementations put
 * it. Memory has no types, so the word may be a float, half of a double, or two floats of 16 bits. It is held to what
 * is true of them all: floats of one sign are ordered as their bits are, and a NaN or a zero stays one.
 */
final class Mismatch {
    private final int memory;
    private final long offset;
    private final int mask;
    private final int expected;
    private final int actual;

    private final Range whole = new Range();

    /** Of the low half's distance from the expected one, which wraps as it does when it carries into the high half. */
    private final Range low = new Range();

    private final Classes highClasses = new Classes();
    private final Classes lowClasses = new Classes();

    /** {@code mask} has the bits that are defined. */
    Mismatch(int memory, long offset, int mask, int expected, int actual) {
        this.memory = memory;
        this.offset = offset;
        this.mask = mask;
        this.expected = expected & mask;
        this.actual = actual & mask;
        add(this.expected);
    }

    int memory() {
        return memory;
    }

    long offset() {
        return offset;
    }

    /** Adds the word of one more variant, and says whether the machine's word is now accounted for. */
    boolean isExplainedBy(int word, int definedMask) {
        add(word & mask);
        return ((expected ^ actual) & definedMask) == 0
                || (whole.admits(actual)
                        && low.admits((short) (actual - expected))
                        && highClasses.admit((short) (actual >> Short.SIZE))
                        && lowClasses.admit((short) actual));
    }

    private void add(int word) {
        whole.add(word);
        low.add((short) (word - expected));
        highClasses.add((short) (word >> Short.SIZE));
        lowClasses.add((short) word);
    }

    String describeIn(Results results) {
        return "offset " + offset + " of " + results.memories().get(memory).name() + " holds " + describe(actual)
                + ", but the IR gives " + describe(expected);
    }

    private static String describe(int word) {
        return "0x" + HexFormat.of().toHexDigits(word) + " (" + word + ", " + Float.intBitsToFloat(word) + "f)";
    }

    private static final class Range {
        /** A few variants only sample the range, so it is widened on each side by this many times its width. */
        private static final int MARGIN = 2;

        private long least = Long.MAX_VALUE;
        private long most = Long.MIN_VALUE;

        void add(long number) {
            least = Math.min(least, number);
            most = Math.max(most, number);
        }

        boolean admits(long number) {
            long margin = MARGIN * (most - least);
            return number >= least - margin && number <= most + margin;
        }
    }

    /** The top 16 bits of a float. Once its sign varies, a range holds every number, and only its class says anything. */
    private static final class Classes {
        /** Of {@code double}; of {@code float} and {@code bfloat}; of {@code half}. */
        private static final int[] INFINITIES = {0x7FF0, 0x7F80, 0x7C00};

        private boolean hasPositive;
        private boolean hasNegative;
        private int leastMagnitude = Short.MAX_VALUE;
        private int mostMagnitude;

        void add(short bits) {
            hasPositive |= bits >= 0;
            hasNegative |= bits < 0;
            leastMagnitude = Math.min(leastMagnitude, bits & Short.MAX_VALUE);
            mostMagnitude = Math.max(mostMagnitude, bits & Short.MAX_VALUE);
        }

        boolean admit(short bits) {
            int magnitude = bits & Short.MAX_VALUE;
            if (!hasPositive || !hasNegative) {
                return true;
            }
            for (int infinity : INFINITIES) {
                if (leastMagnitude > infinity) {
                    return magnitude > infinity;
                }
            }
            return mostMagnitude != 0 || magnitude == 0;
        }
    }
}
