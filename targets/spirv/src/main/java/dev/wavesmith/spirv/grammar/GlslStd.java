package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.OperandKind.ID;

/** What is used of the extended instruction set {@code GLSL.std.450}. */
public enum GlslStd implements Enumerant {
    RoundEven(2, ID),
    Trunc(3, ID),
    FAbs(4, ID),
    SAbs(5, ID),
    Floor(8, ID),
    Ceil(9, ID),
    Sin(13, ID),
    Cos(14, ID),
    Exp(27, ID),
    Log(28, ID),
    Exp2(29, ID),
    Log2(30, ID),
    Sqrt(31, ID),
    InverseSqrt(32, ID),
    UMin(38, ID, ID),
    SMin(39, ID, ID),
    UMax(41, ID, ID),
    SMax(42, ID, ID),
    Fma(50, ID, ID, ID),
    FindILsb(73, ID),
    FindUMsb(75, ID),
    NMin(79, ID, ID),
    NMax(80, ID, ID);

    public static final String NAME = "GLSL.std.450";

    private final EnumerantRow row;

    GlslStd(int value, OperandKind... operands) {
        row = new EnumerantRow(value, Requirement.NONE, operands);
    }

    /** The instruction with a number, which must be listed. */
    public static GlslStd of(int value) {
        for (GlslStd op : values()) {
            if (op.value() == value) {
                return op;
            }
        }
        throw new IllegalArgumentException(NAME + " has no instruction " + value);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
