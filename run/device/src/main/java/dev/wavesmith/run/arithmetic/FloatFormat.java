package dev.wavesmith.run.arithmetic;

import java.math.BigDecimal;

/** The IEEE binary formats. A number of any of them travels as a double, which holds it exactly. */
public enum FloatFormat {
    HALF(16, 10),
    SINGLE(32, 23),
    DOUBLE(64, 52);

    private final int width;
    private final int fractionBits;
    private final double minimumNormal;

    FloatFormat(int width, int fractionBits) {
        this.width = width;
        this.fractionBits = fractionBits;
        minimumNormal = Math.scalb(1.0, 2 - (1 << (width - fractionBits - 2)));
    }

    public int width() {
        return width;
    }

    public int fractionBits() {
        return fractionBits;
    }

    public int bias() {
        return (1 << (width - fractionBits - 2)) - 1;
    }

    public double minimumNormal() {
        return minimumNormal;
    }

    public long signBit() {
        return 1L << (width - 1);
    }

    public long quietBit() {
        return 1L << (fractionBits - 1);
    }

    /** The number that the low bits stand for. */
    public double valueOf(long bits) {
        if (this == SINGLE) {
            return Float.intBitsToFloat((int) bits);
        }
        return this == DOUBLE ? Double.longBitsToDouble(bits) : Float.float16ToFloat((short) bits);
    }

    /** The bits, zero-extended, of the nearest number of this format. */
    public long bitsOf(double value) {
        if (this == SINGLE) {
            return Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
        }
        return this == DOUBLE ? Double.doubleToRawLongBits(value) : Short.toUnsignedLong(nearestHalf(value));
    }

    /** The step through float rounds to odd, which keeps the inexactness visible to the second step. */
    private static short nearestHalf(double value) {
        float nearest = (float) value;
        if (nearest != value && Float.isFinite(nearest) && (Float.floatToRawIntBits(nearest) & 1) == 0) {
            nearest = nearest < value ? Math.nextUp(nearest) : Math.nextDown(nearest);
        }
        return Float.floatToFloat16(nearest);
    }

    public double round(double value, Rounding rounding) {
        double nearest = valueOf(bitsOf(value));
        if (rounding == Rounding.NEAREST_EVEN || !Double.isFinite(value)) {
            return nearest;
        }
        return redirect(nearest, Double.compare(value, nearest), rounding);
    }

    /** Computes {@code a * b + c} with one rounding. */
    public double fma(double a, double b, double c, Rounding rounding) {
        if (rounding == Rounding.NEAREST_EVEN && this != HALF) {
            return this == SINGLE ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
        }
        if (rounding == Rounding.NEAREST_EVEN) {
            return round(sumToOdd(a * b, c), rounding);
        }
        return scaledFma(a, b, c, 0, rounding);
    }

    /** Computes {@code (a * b + c) * 2^exponent} with one rounding, slowly. */
    public double scaledFma(double a, double b, double c, int exponent, Rounding rounding) {
        if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
            return Math.fma(a, b, c);
        }
        BigDecimal exact = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
        if (exact.signum() == 0) {
            return rounding == Rounding.DOWN ? -Math.fma(-a, b, -c) : Math.fma(a, b, c);
        }
        exact = exact.multiply(new BigDecimal(exponent < 0 ? "0.5" : "2").pow(Math.abs(exponent)));
        double nearest = exact.doubleValue();
        int error = Double.isInfinite(nearest) ? -exact.signum() : exact.compareTo(new BigDecimal(nearest));
        return this == DOUBLE ? redirect(nearest, error, rounding) : round(toOdd(nearest, error), rounding);
    }

    /** An inexact sum ends in a one, so it is never taken for a tie. Knuth's two-sum gives the sign of the error. */
    public static double sumToOdd(double a, double b) {
        double sum = a + b;
        double partOfB = sum - a;
        return Double.isFinite(sum) ? toOdd(sum, (a - (sum - partOfB)) + (b - partOfB)) : sum;
    }

    private static double toOdd(double nearest, double error) {
        if (error == 0 || (Double.doubleToRawLongBits(nearest) & 1) != 0) {
            return nearest;
        }
        return error > 0 ? Math.nextUp(nearest) : Math.nextDown(nearest);
    }

    /** Turns the nearest number into the directed one, given the sign of the exact result less the nearest. */
    private double redirect(double nearest, int error, Rounding rounding) {
        long bits = bitsOf(nearest);
        boolean negative = (bits & signBit()) != 0;
        boolean moves = switch (rounding) {
            case NEAREST_EVEN -> false;
            case UP -> error > 0;
            case DOWN -> error < 0;
            case TOWARD_ZERO -> negative ? error > 0 : error < 0;
        };
        return moves ? valueOf((error > 0) == negative ? bits - 1 : bits + 1) : nearest;
    }

    public boolean isDenormal(double value) {
        return value != 0 && Math.abs(value) < minimumNormal;
    }

    /** Zero of the same sign for a denormal, else the number itself. */
    public double flush(double value) {
        return Math.abs(value) < minimumNormal ? Math.copySign(0, value) : value;
    }

    /** The exponent field of a number of this format. */
    public int biasedExponent(double value) {
        return (int) ((bitsOf(value) & ~signBit()) >>> fractionBits);
    }

    /** The one bit of {@code v_cmp_class}'s and {@code llvm.is.fpclass}'s mask that these bits belong to. */
    public int classOf(long bits) {
        double value = valueOf(bits);
        if (Double.isNaN(value)) {
            return (bits & quietBit()) == 0 ? 1 : 2;
        }
        int distanceFromZero = value == 0 ? 0 : isDenormal(value) ? 1 : Double.isInfinite(value) ? 3 : 2;
        return (bits & signBit()) != 0 ? 1 << (5 - distanceFromZero) : 1 << (6 + distanceFromZero);
    }
}
