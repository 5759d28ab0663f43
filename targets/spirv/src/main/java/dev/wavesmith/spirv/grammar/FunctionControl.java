package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The bits of a function's control mask. */
public enum FunctionControl implements Enumerant {
    None(0x0),
    Inline(0x1),
    DontInline(0x2),
    Pure(0x4),
    Const(0x8),

    // From extensions
    OptNoneEXT(0x10000, needs(Capability.OptNoneEXT));

    private final EnumerantRow row;

    FunctionControl(int value) {
        this(value, Requirement.NONE);
    }

    FunctionControl(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
