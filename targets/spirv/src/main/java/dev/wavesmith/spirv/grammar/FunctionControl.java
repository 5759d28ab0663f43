package dev.wavesmith.spirv.grammar;

/** The bits of a function's control mask. */
public enum FunctionControl implements Enumerant {
    None(0x0),
    Inline(0x1),
    DontInline(0x2),
    Pure(0x4),
    Const(0x8);

    private final Row row;

    FunctionControl(int value) {
        row = new Row(value, Requirement.NONE);
    }

    @Override
    public Row row() {
        return row;
    }
}
