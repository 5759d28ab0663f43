package dev.wavesmith.execution.arithmetic;

/** The float formats of machine learning: bfloat, and those of 8 bits. */
public final class ShortFloats {
    private static final int QUIET_BRAIN = 0x40;

    private ShortFloats() {}

    /** The number that a bfloat in the low 16 bits stands for. */
    public static float fromBrain(int bits) {
        return Float.intBitsToFloat(bits << Short.SIZE);
    }

    /** The bits of the nearest bfloat, with ties to even. */
    public static int toBrain(float value) {
        int bits = Float.floatToRawIntBits(value);
        int high = bits >>> Short.SIZE;
        return Float.isNaN(value) ? high | QUIET_BRAIN : (bits + 0x7FFF + (high & 1)) >>> Short.SIZE;
    }

    /**
     * The number that the low 8 bits stand for, with 3 or 2 bits of fraction.
     *
     * @param unsignedZero gfx942's formats, which have a bias one higher, no infinity, and NaN in place of -0. The others
     *     are the Open Compute Project's.
     */
    public static double fromByte(int bits, int fractionBits, boolean unsignedZero) {
        int magnitude = bits & 0x7F;
        boolean negative = (bits & 0x80) != 0;
        int exponent = magnitude >> fractionBits;
        int fraction = magnitude & ((1 << fractionBits) - 1);
        int bias = (1 << (6 - fractionBits)) - (unsignedZero ? 0 : 1);
        double value = Math.scalb(
                (double) (exponent == 0 ? fraction : fraction | 1 << fractionBits),
                Math.max(exponent, 1) - bias - fractionBits);
        if (unsignedZero ? negative && magnitude == 0 : magnitude > (fractionBits == 3 ? 0x7E : 0x7C)) {
            return Double.NaN;
        }
        if (!unsignedZero && fractionBits == 2 && magnitude == 0x7C) {
            value = Double.POSITIVE_INFINITY;
        }
        return negative ? -value : value;
    }
}
