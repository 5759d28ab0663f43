package dev.wavesmith.amdgpu.compiler.mir;

/** A constant, as the bits that the operation sees. A value of 32 bits or fewer is sign-extended. */
public record Bits(long value) implements Operand {
    public static final Bits ZERO = new Bits(0);
    public static final Bits ONE = new Bits(1);
    public static final Bits ALL_ONES = new Bits(-1);

    public static Bits of(int dword) {
        return new Bits(dword);
    }

    public static Bits of(float number) {
        return new Bits(Float.floatToRawIntBits(number));
    }

    public static Bits of(Bits low, Bits high) {
        return new Bits(high.value << Integer.SIZE | Integer.toUnsignedLong((int) low.value));
    }

    public Bits low() {
        return new Bits((int) value);
    }

    public Bits high() {
        return new Bits(value >> Integer.SIZE);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Bits that && value == that.value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }
}
