package dev.wavesmith.intel.isa.encoding;

import java.util.List;

/** Some of an instruction's 128 bits, which need not be neighbours, read as one number. */
final class BitSpan {
    /** The lowest bit and the width of each run, the least significant run first. No run crosses bit 64. */
    private final int[] runs;

    /** Takes runs such as {@code "95:92 34"}, the most significant first. */
    BitSpan(String text) {
        List<String> parts = List.of(text.split(" ", -1)).reversed();
        runs = new int[2 * parts.size()];
        for (int index = 0; index < parts.size(); index++) {
            String[] ends = parts.get(index).split(":", -1);
            runs[2 * index] = Integer.parseInt(ends[ends.length - 1]);
            runs[2 * index + 1] = Integer.parseInt(ends[0]) - runs[2 * index] + 1;
        }
    }

    int get(long[] words) {
        long value = 0;
        for (int run = runs.length - 2; run >= 0; run -= 2) {
            value = value << runs[run + 1] | (words[runs[run] / Long.SIZE] >>> runs[run] & (1L << runs[run + 1]) - 1);
        }
        return (int) value;
    }

    boolean isSet(long[] words) {
        return get(words) != 0;
    }

    /** Fills in bits that are still clear. */
    void put(long[] words, int value) {
        long rest = Integer.toUnsignedLong(value);
        for (int run = 0; run < runs.length; run += 2) {
            words[runs[run] / Long.SIZE] |= (rest & (1L << runs[run + 1]) - 1) << runs[run];
            rest >>>= runs[run + 1];
        }
        if (rest != 0) {
            throw new IllegalArgumentException(value + " does not fit its field at bit " + runs[0]);
        }
    }

    void put(long[] words, boolean value) {
        if (value) {
            put(words, 1);
        }
    }
}
