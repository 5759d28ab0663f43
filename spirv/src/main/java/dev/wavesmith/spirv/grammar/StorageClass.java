package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.GenericPointer;
import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The memory that a pointer points into. */
public enum StorageClass implements Enumerant {
    UniformConstant(0),
    Input(1),
    Workgroup(4),
    CrossWorkgroup(5),
    Function(7),
    Generic(8, needs(GenericPointer));

    private final Row row;

    StorageClass(int value) {
        row = new Row(value, Requirement.NONE);
    }

    StorageClass(int value, Requirement requirement) {
        row = new Row(value, requirement);
    }

    @Override
    public Row row() {
        return row;
    }
}
