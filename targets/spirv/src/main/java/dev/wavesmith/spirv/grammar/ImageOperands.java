package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.OperandKind.ID;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_4;

/** The bits of an image operand mask. */
public enum ImageOperands implements Enumerant {
    None(0x0),
    Lod(0x2, ID),
    Grad(0x4, ID, ID),
    ConstOffset(0x8, ID),
    Sample(0x40, ID),
    SignExtend(0x1000, since(V1_4)),
    NonPrivateTexel(0x400, Requirement.since(Version.V1_5, Capability.VulkanMemoryModel)),
    ZeroExtend(0x2000, since(V1_4));

    private final EnumerantRow row;

    ImageOperands(int value, OperandKind... operands) {
        row = new EnumerantRow(value, Requirement.NONE, operands);
    }

    ImageOperands(int value, Requirement requirement, OperandKind... operands) {
        row = new EnumerantRow(value, requirement, operands);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
