package dev.wavesmith.amdgpu.isa.encoding;

/**
 * Where a value lies in an instruction's words: a run of bits, and perhaps a second run that holds its upper bits.
 * Neither run crosses a word.
 */
record BitField(int low, int lowWidth, int upper, int upperWidth, boolean upperInverted) {
    static BitField ofByte(int index) {
        return new BitField(index * Byte.SIZE, Byte.SIZE, 0, 0, false);
    }

    int width() {
        return lowWidth + upperWidth;
    }

    /** Words that an instruction needs to hold this. */
    int words() {
        return Math.max(low, upper) / Integer.SIZE + 1;
    }

    boolean holds(long value) {
        return value >>> width() == 0;
    }

    /** Puts the low bits of {@code value} in place, which must be clear. */
    void write(int[] words, int value) {
        words[low / Integer.SIZE] |= (value & mask(lowWidth)) << (low % Integer.SIZE);
        if (upperWidth != 0) {
            int rest = upperInverted ? ~value >>> lowWidth : value >>> lowWidth;
            words[upper / Integer.SIZE] |= (rest & mask(upperWidth)) << (upper % Integer.SIZE);
        }
    }

    int read(int[] words) {
        int lowBits = (words[low / Integer.SIZE] >>> (low % Integer.SIZE)) & mask(lowWidth);
        int upperBits = words[upper / Integer.SIZE] >>> (upper % Integer.SIZE);
        return lowBits | ((upperInverted ? ~upperBits : upperBits) & mask(upperWidth)) << lowWidth;
    }

    int readSigned(int[] words) {
        int unused = Integer.SIZE - width();
        return read(words) << unused >> unused;
    }

    private static int mask(int width) {
        return (1 << width) - 1;
    }
}
