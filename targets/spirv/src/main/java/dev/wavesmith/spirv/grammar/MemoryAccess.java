package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.OperandKind.LITERAL;

/** The bits of a memory access mask. */
public enum MemoryAccess implements Enumerant {
    None(0x0),
    Volatile(0x1),
    Aligned(0x2, LITERAL),
    Nontemporal(0x4),
    NonPrivatePointer(0x20, Requirement.since(Version.V1_5, Capability.VulkanMemoryModel));

    private final Row row;

    MemoryAccess(int value, OperandKind... operands) {
        row = new Row(value, Requirement.NONE, operands);
    }

    MemoryAccess(int value, Requirement requirement) {
        row = new Row(value, requirement);
    }

    @Override
    public Row row() {
        return row;
    }
}
