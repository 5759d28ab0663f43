package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.OperandKind.ID;
import static dev.wavesmith.spirv.grammar.OperandKind.LITERAL;
import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The bits of a memory access mask. */
public enum MemoryAccess implements Enumerant {
    None(0x0),
    Volatile(0x1),
    Aligned(0x2, LITERAL),
    Nontemporal(0x4),
    NonPrivatePointer(0x20, Requirement.since(Version.V1_5, Capability.VulkanMemoryModel)),

    // From extensions
    AliasScopeINTELMask(0x10000, needs(Capability.MemoryAccessAliasingINTEL), ID),
    NoAliasINTELMask(0x20000, needs(Capability.MemoryAccessAliasingINTEL), ID);

    private final EnumerantRow row;

    MemoryAccess(int value, OperandKind... operands) {
        row = new EnumerantRow(value, Requirement.NONE, operands);
    }

    MemoryAccess(int value, Requirement requirement, OperandKind... operands) {
        row = new EnumerantRow(value, requirement, operands);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
