package dev.wavesmith.ir;

/** A binary floating-point format. */
public final class FloatType extends Type {
    private static final int DOUBLE_FRACTION_BITS = 52;
    private static final long DOUBLE_INFINITY = 0x7FF0_0000_0000_0000L;

    private final String keyword;

    private final int fractionBits;

    FloatType(String keyword, int bits, int fractionBits) {
        super(bits);
        this.keyword = keyword;
        this.fractionBits = fractionBits;
    }

    /** The stored bits of the significand: 23 for {@code float}. */
    public int fractionBits() {
        return fractionBits;
    }

    /** The exact value of an encoding, for a format no wider than {@code double}. A NaN keeps its payload. */
    public double decode(long encoding) {
        requireNarrow();
        if (bits() == Double.SIZE) {
            return Double.longBitsToDouble(encoding);
        }
        long sign = (encoding >>> (bits() - 1) & 1) << 63;
        long fraction = encoding & ((1L << fractionBits) - 1);
        int exponent = (int) (encoding >>> fractionBits) & maxExponentField();
        if (exponent == maxExponentField()) {
            return Double.longBitsToDouble(sign | DOUBLE_INFINITY | fraction << (DOUBLE_FRACTION_BITS - fractionBits));
        }
        long significand = exponent == 0 ? fraction : fraction | 1L << fractionBits;
        double magnitude = Math.scalb((double) significand, Math.max(exponent, 1) - bias() - fractionBits);
        return sign == 0 ? magnitude : -magnitude;
    }

    /** The encoding nearest to {@code value}, ties to even, for a format no wider than {@code double}. */
    public long encode(double value) {
        requireNarrow();
        long raw = Double.doubleToRawLongBits(value);
        if (bits() == Double.SIZE) {
            return raw;
        }
        long sign = raw >>> 63 << (bits() - 1);
        long infinity = (long) maxExponentField() << fractionBits;
        if (Double.isNaN(value)) {
            long payload = (raw >>> (DOUBLE_FRACTION_BITS - fractionBits)) & ((1L << fractionBits) - 1);
            return sign | infinity | (payload == 0 ? 1L << (fractionBits - 1) : payload);
        }
        int exponent = Math.max(Math.getExponent(value), 1 - bias());
        if (exponent > bias()) {
            return sign | infinity;
        }
        // The significand's leading bit, and a carry out of rounding, both add to the exponent field.
        long significand = (long) Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
        return sign | (((long) (exponent + bias() - 1) << fractionBits) + significand);
    }

    private int maxExponentField() {
        return (1 << (bits() - 1 - fractionBits)) - 1;
    }

    private int bias() {
        return maxExponentField() >> 1;
    }

    private void requireNarrow() {
        if (bits() > Double.SIZE) {
            throw new IllegalStateException(keyword + " does not fit in a double");
        }
    }

    @Override
    public String toString() {
        return keyword;
    }
}
