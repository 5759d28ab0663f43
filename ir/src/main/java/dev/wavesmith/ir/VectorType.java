package dev.wavesmith.ir;

/** A fixed number of integers, floats or pointers. */
public final class VectorType extends Type {
    private final Types types;
    private final Type element;
    private final int lanes;

    VectorType(Types types, Type element, int lanes) {
        this.types = types;
        this.element = element;
        this.lanes = lanes;
    }

    @Override
    public Type scalar() {
        return element;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Type withScalar(Type scalar) {
        return scalar == element ? this : types.vector(scalar, lanes);
    }

    @Override
    public int bits() {
        return (int) Math.min(Integer.MAX_VALUE, (long) element.bits() * lanes);
    }

    @Override
    public int addressSpace() {
        return element.addressSpace();
    }

    @Override
    public long elementCount() {
        return lanes;
    }

    @Override
    public Type elementType(int index) {
        return element;
    }

    @Override
    public String toString() {
        return "<" + lanes + " x " + element + ">";
    }
}
