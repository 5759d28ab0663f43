package dev.wavesmith.ir;

/** A fixed number of integers, floats or pointers. */
public final class VectorType extends Type {
    private final Types types;

    VectorType(Types types, Type element, int lanes) {
        super(element, lanes);
        this.types = types;
    }

    @Override
    public Type withScalar(Type scalar) {
        return scalar == scalar() ? this : types.vector(scalar, lanes());
    }

    @Override
    public int addressSpace() {
        return scalar().addressSpace();
    }

    @Override
    public long elementCount() {
        return lanes();
    }

    @Override
    public Type elementType(int index) {
        return scalar();
    }

    @Override
    public String toString() {
        return "<" + lanes() + " x " + scalar() + ">";
    }
}
