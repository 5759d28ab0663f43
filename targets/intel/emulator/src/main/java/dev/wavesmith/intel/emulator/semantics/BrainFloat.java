package dev.wavesmith.intel.emulator.semantics;

/** The format {@code bf}: the upper half of a float. */
final class BrainFloat {
    private BrainFloat() {}

    /** Rounds to the nearest, and a tie to the even one. */
    static long bitsOf(float value) {
        long bits = Float.floatToIntBits(value);
        return (bits + Short.MAX_VALUE + (bits >> Short.SIZE & 1)) >>> Short.SIZE;
    }

    static float valueOf(long bits) {
        return Float.intBitsToFloat((int) bits << Short.SIZE);
    }
}
