package dev.wavesmith.ir;

/** {@code undef} or {@code poison}. */
public final class Undefined extends Constant {
    private final boolean poison;

    Undefined(Type type, boolean poison) {
        super(type);
        this.poison = poison;
    }

    public boolean isPoison() {
        return poison;
    }

    @Override
    public String toString() {
        return poison ? "poison" : "undef";
    }
}
