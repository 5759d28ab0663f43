package dev.wavesmith.ir;

/** A fixed number of elements of one type. */
public final class ArrayType extends Type {
    private final Type element;
    private final long length;

    ArrayType(Type element, long length) {
        this.element = element;
        this.length = length;
    }

    public Type element() {
        return element;
    }

    @Override
    public long elementCount() {
        return length;
    }

    @Override
    public Type elementType(int index) {
        return element;
    }

    @Override
    public boolean isSized() {
        return element.isSized();
    }

    @Override
    public String toString() {
        return "[" + length + " x " + element + "]";
    }
}
