package dev.wavesmith.run.arithmetic;

import java.math.BigInteger;

/** Exact float instructions that have an intrinsic of their own and no counterpart in IEEE 754. */
public final class FloatFunctions {
    private static final int SEGMENT_BITS = 53;

    private FloatFunctions() {}

    /** {@code v_frexp_mant}: the number scaled into [0.5, 1). Zero, infinity and NaN stay as they are. */
    public static double mantissa(double x) {
        return Math.scalb(x, -exponent(x));
    }

    /** {@code v_frexp_exp}: the exponent that goes with {@link #mantissa}. */
    public static int exponent(double x) {
        if (x == 0 || !Double.isFinite(x)) {
            return 0;
        }
        return Math.abs(x) < Double.MIN_NORMAL ? Math.getExponent(x * 0x1p64) - 63 : Math.getExponent(x) + 1;
    }

    /** {@code v_trunc}: the integer part, with the number's sign. */
    public static double truncate(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    /** {@code v_fract}: {@code x - floor(x)}, kept below 1. */
    public static double fraction(FloatFormat format, double x) {
        double belowOne = format.valueOf(format.bitsOf(1) - 1);
        return Math.min(format.round(x - Math.floor(x), Rounding.NEAREST_EVEN), belowOne);
    }

    /** The smaller number, ignoring a NaN. -0 is below +0. */
    public static double minimumNumber(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
    }

    /** The larger number, ignoring a NaN. -0 is below +0. */
    public static double maximumNumber(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b);
    }

    /** {@code v_med3}: the middle number, or with a NaN among them the smallest. */
    public static double median(double a, double b, double c) {
        if (Double.isNaN(a) || Double.isNaN(b) || Double.isNaN(c)) {
            return minimumNumber(minimumNumber(a, b), c);
        }
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }

    /** {@code v_cubeid}: the face of a cube map that a direction hits. */
    public static double cubeFace(double x, double y, double z) {
        int axis = majorAxis(x, y, z);
        return 2 * axis + ((axis == 2 ? z : axis == 1 ? y : x) < 0 ? 1 : 0);
    }

    /** {@code v_cubesc}. */
    public static double cubeS(double x, double y, double z) {
        int axis = majorAxis(x, y, z);
        return axis == 2 ? (z < 0 ? -x : x) : axis == 1 ? x : (x < 0 ? z : -z);
    }

    /** {@code v_cubetc}. */
    public static double cubeT(double x, double y, double z) {
        return majorAxis(x, y, z) == 1 ? (y < 0 ? -z : z) : -y;
    }

    /** {@code v_cubema}. */
    public static double cubeMajor(double x, double y, double z) {
        int axis = majorAxis(x, y, z);
        return 2 * (axis == 2 ? z : axis == 1 ? y : x);
    }

    private static int majorAxis(double x, double y, double z) {
        if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) {
            return 2;
        }
        return Math.abs(y) >= Math.abs(x) ? 1 : 0;
    }

    /** {@code v_trig_preop_f64}: 53 bits of 2/π, from the place that matters for reducing {@code x}. */
    public static double twoOverPiSegment(double x, int segment) {
        int exponent = FloatFormat.DOUBLE.biasedExponent(x);
        int skipped = (segment & 31) * SEGMENT_BITS + Math.max(0, exponent - 1077);
        long bits = TwoOverPi.FRACTION
                .shiftRight(TwoOverPi.BITS - skipped - SEGMENT_BITS)
                .longValue();
        int scale = -SEGMENT_BITS - skipped + (exponent >= 1968 ? 128 : 0);
        return Math.scalb((double) (bits & ((1L << SEGMENT_BITS) - 1)), scale);
    }

    /** The hardware's table, computed by Machin's formula when first needed. */
    private static final class TwoOverPi {
        static final int BITS = 1201;
        static final int WORKING_BITS = BITS + 64;
        static final BigInteger FRACTION = BigInteger.TWO
                .shiftLeft(BITS + WORKING_BITS)
                .divide(arctanOfInverse(5)
                        .shiftLeft(4)
                        .subtract(arctanOfInverse(239).shiftLeft(2)));

        private static BigInteger arctanOfInverse(long n) {
            BigInteger sum = BigInteger.ZERO;
            BigInteger power = BigInteger.ONE.shiftLeft(WORKING_BITS).divide(BigInteger.valueOf(n));
            for (int odd = 1; power.signum() != 0; odd += 2) {
                sum = sum.add(power.divide(BigInteger.valueOf(odd)));
                power = power.divide(BigInteger.valueOf(-n * n));
            }
            return sum;
        }
    }
}
