package dev.wavesmith.run.check;

import java.util.HexFormat;

/**
 * A word of a buffer in which the machine code and the interpreter disagree, and the range in which other legal
 * implementations put it. Bits are compared as integers: floats of one sign are ordered as their bits are, and where
 * the sign varies there is nothing left to compare.
 */
final class Mismatch {
    /** A few variants only sample the range, so it is widened on each side by this many times its width. */
    private static final int MARGIN = 2;

    private final int memory;
    private final long offset;
    private final int mask;
    private final int expected;
    private final int actual;
    private long least;
    private long most;

    /** {@code mask} has the bits that are defined. */
    Mismatch(int memory, long offset, int mask, int expected, int actual) {
        this.memory = memory;
        this.offset = offset;
        this.mask = mask;
        this.expected = expected & mask;
        this.actual = actual & mask;
        least = this.expected;
        most = this.expected;
    }

    int memory() {
        return memory;
    }

    long offset() {
        return offset;
    }

    /** Adds the word of one more variant, and says whether the machine's word is now accounted for. */
    boolean isExplainedBy(int word, int definedMask) {
        least = Math.min(least, word & mask);
        most = Math.max(most, word & mask);
        long margin = MARGIN * (most - least);
        return ((expected ^ actual) & definedMask) == 0 || (actual >= least - margin && actual <= most + margin);
    }

    String describeIn(Results results) {
        return "offset " + offset + " of " + results.memories().get(memory).name() + " holds " + describe(actual)
                + ", but the IR gives " + describe(expected);
    }

    private static String describe(int word) {
        return "0x" + HexFormat.of().toHexDigits(word) + " (" + word + ", " + Float.intBitsToFloat(word) + "f)";
    }
}
