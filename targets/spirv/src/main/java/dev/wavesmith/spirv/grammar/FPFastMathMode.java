package dev.wavesmith.spirv.grammar;

/** The bits that relax floating-point arithmetic. */
public enum FPFastMathMode implements Enumerant {
    None(0x0),
    NotNaN(0x1),
    NotInf(0x2),
    NSZ(0x4),
    AllowRecip(0x8),
    Fast(0x10);

    private final Row row;

    FPFastMathMode(int value) {
        row = new Row(value, Requirement.NONE);
    }

    @Override
    public Row row() {
        return row;
    }
}
