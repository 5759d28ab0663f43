package dev.wavesmith.ir;

/** A pointer's {@code null}, a token's {@code none}, or the {@code zeroinitializer} of a vector or aggregate. */
public final class ConstantZero extends Constant {
    ConstantZero(Type type) {
        super(type);
    }

    @Override
    public boolean isZero() {
        return true;
    }

    @Override
    public String toString() {
        if (type == Type.TOKEN) {
            return "none";
        }
        return type.isPointer() ? "null" : "zeroinitializer";
    }
}
