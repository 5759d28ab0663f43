package dev.wavesmith.run.arithmetic;

import java.util.function.DoubleUnaryOperator;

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

    /** The inverse of {@link #fromByte}, with ties to even. What is too large becomes infinite, or else NaN. */
    public static int toByte(double value, int fractionBits, boolean unsignedZero) {
        return toByte(value, fractionBits, unsignedZero, Math::rint);
    }

    /** The same, but adds a {@code fraction} of the last place to the magnitude and then rounds towards zero. */
    public static int toByte(double value, int fractionBits, boolean unsignedZero, double fraction) {
        return toByte(value, fractionBits, unsignedZero, places -> Math.floor(places + fraction));
    }

    private static int toByte(double value, int fractionBits, boolean unsignedZero, DoubleUnaryOperator rounding) {
        int sign = Math.copySign(1, value) < 0 ? 0x80 : 0;
        int largest = unsignedZero ? 0x7F : fractionBits == 3 ? 0x7E : 0x7B;
        int bias = (1 << (6 - fractionBits)) - (unsignedZero ? 0 : 1);
        int exponent = Math.max(Math.getExponent(value), 1 - bias);
        double places = rounding.applyAsDouble(Math.scalb(Math.abs(value), fractionBits - exponent));
        double magnitude = ((exponent + bias - 1) << fractionBits) + places;
        if (magnitude <= largest) {
            return unsignedZero && magnitude == 0 ? 0 : sign | (int) magnitude;
        }
        return unsignedZero ? 0x80 : sign | (Double.isNaN(value) ? 0x7F : largest + 1);
    }
}
