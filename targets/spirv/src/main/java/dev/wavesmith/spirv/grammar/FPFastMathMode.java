package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The bits that relax floating-point arithmetic. */
public enum FPFastMathMode implements Enumerant {
    None(0x0),
    NotNaN(0x1),
    NotInf(0x2),
    NSZ(0x4),
    AllowRecip(0x8),
    Fast(0x10),

    // From extensions
    AllowContract(0x10000, needs(Capability.FloatControls2)),
    AllowReassoc(0x20000, needs(Capability.FloatControls2)),
    AllowTransform(0x40000, needs(Capability.FloatControls2));

    private final EnumerantRow row;

    FPFastMathMode(int value) {
        this(value, Requirement.NONE);
    }

    FPFastMathMode(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
