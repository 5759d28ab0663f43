package dev.wavesmith.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An integer of any width. */
public final class ConstantInt extends Constant {
    private final long low;
    private final @Nullable BigInteger wide;

    /** {@code wide} is the signed value if a {@code long} cannot hold it; else {@code low} is. */
    ConstantInt(Type type, long low, @Nullable BigInteger wide) {
        super(type);
        this.low = low;
        this.wide = wide;
    }

    /** The value sign-extended to 64 bits, so {@code true} is -1; of a wider value, the low 64 bits. */
    public long signedValue() {
        return low;
    }

    /** The value zero-extended to 64 bits; of a wider value, the low 64 bits. */
    public long unsignedValue() {
        int bits = type.bits();
        return bits >= Long.SIZE ? low : low & ((1L << bits) - 1);
    }

    /** Whether {@link #signedValue()} is exact. */
    public boolean fitsLong() {
        return wide == null;
    }

    public BigInteger signedBigValue() {
        return wide == null ? BigInteger.valueOf(low) : wide;
    }

    public BigInteger unsignedBigValue() {
        BigInteger signed = signedBigValue();
        return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(type.bits())) : signed;
    }

    public boolean isNegative() {
        return wide == null ? low < 0 : wide.signum() < 0;
    }

    @Override
    public boolean isZero() {
        return wide == null && low == 0;
    }

    @Override
    public boolean isOne() {
        return wide == null && unsignedValue() == 1;
    }

    @Override
    public boolean isAllOnes() {
        return wide == null && low == -1;
    }

    @Override
    public String toString() {
        if (type == Type.I1) {
            return low == 0 ? "false" : "true";
        }
        return wide == null ? Long.toString(low) : wide.toString();
    }
}
