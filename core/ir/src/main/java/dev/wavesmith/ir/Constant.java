package dev.wavesmith.ir;

/** A value that is known before the program runs. Within a module, equal constants are the same object. */
public abstract sealed class Constant extends Value
        permits ConstantInt,
                ConstantFloat,
                ConstantZero,
                Undefined,
                ConstantAggregate,
                ConstantString,
                ConstantExpression,
                GlobalValue {
    Constant(Type type) {
        super(type);
    }

    /** Whether this is 0, +0.0, {@code null} or {@code zeroinitializer}. */
    public boolean isZero() {
        return false;
    }

    /** Whether this is the integer 1, or a vector of them. */
    public boolean isOne() {
        return false;
    }

    /** Whether this is the integer -1, or a vector of them. */
    public boolean isAllOnes() {
        return false;
    }
}
