package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Shader;
import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The kind of an entry point. */
public enum ExecutionModel implements Enumerant {
    GLCompute(5, needs(Shader)),
    Kernel(6, needs(Capability.Kernel));

    private final EnumerantRow row;

    ExecutionModel(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
