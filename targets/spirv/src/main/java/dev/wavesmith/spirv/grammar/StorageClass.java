package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.GenericPointer;
import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The memory that a pointer points into. */
public enum StorageClass implements Enumerant {
    UniformConstant(0),
    Input(1),
    Workgroup(4),
    CrossWorkgroup(5),
    Private(6, needs(Capability.Shader)),
    Function(7),
    Generic(8, needs(GenericPointer)),
    PushConstant(9, needs(Capability.Shader)),
    PhysicalStorageBuffer(5349, Requirement.since(Version.V1_5, Capability.PhysicalStorageBufferAddresses)),

    // From extensions
    CodeSectionINTEL(5605, needs(Capability.FunctionPointersINTEL)),
    DeviceOnlyINTEL(5936, needs(Capability.USMStorageClassesINTEL)),
    HostOnlyINTEL(5937, needs(Capability.USMStorageClassesINTEL));

    private final EnumerantRow row;

    StorageClass(int value) {
        row = new EnumerantRow(value, Requirement.NONE);
    }

    StorageClass(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
