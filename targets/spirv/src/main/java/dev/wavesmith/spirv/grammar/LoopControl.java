package dev.wavesmith.spirv.grammar;

/** The bits of a loop's control mask. */
public enum LoopControl implements Enumerant {
    None(0x0),
    Unroll(0x1),
    DontUnroll(0x2);

    private final EnumerantRow row;

    LoopControl(int value) {
        row = new EnumerantRow(value, Requirement.NONE);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
