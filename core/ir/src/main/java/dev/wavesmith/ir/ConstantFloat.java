package dev.wavesmith.ir;

/** A floating-point number, kept as its bits so that NaN payloads survive. */
public final class ConstantFloat extends Constant {
    private final long bits;
    private final long highBits;

    ConstantFloat(Type type, long bits, long highBits) {
        super(type);
        this.bits = bits;
        this.highBits = highBits;
    }

    /** The encoding in the constant's own format, zero-extended; of a wider format, the low 64 bits. */
    public long bits() {
        return bits;
    }

    /** The bits beyond the first 64. */
    public long highBits() {
        return highBits;
    }

    /** The exact value of a format no wider than {@code double}. */
    public double value() {
        return ((FloatType) type).decode(bits);
    }

    @Override
    public boolean isZero() {
        return bits == 0 && highBits == 0;
    }

    @Override
    public String toString() {
        return type.bits() <= Double.SIZE
                ? Double.toString(value())
                : Long.toHexString(highBits) + ":" + Long.toHexString(bits);
    }
}
