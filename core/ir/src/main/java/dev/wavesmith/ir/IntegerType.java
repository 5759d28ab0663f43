package dev.wavesmith.ir;

/** An integer of any width, neither signed nor unsigned. */
public final class IntegerType extends Type {

    IntegerType(int bits) {
        super(bits);
    }

    @Override
    public String toString() {
        return "i" + bits();
    }
}
