package dev.wavesmith.ir;

/** An integer of any width, neither signed nor unsigned. */
public final class IntegerType extends Type {
    private final int bits;

    IntegerType(int bits) {
        this.bits = bits;
    }

    @Override
    public int bits() {
        return bits;
    }

    @Override
    public String toString() {
        return "i" + bits;
    }
}
