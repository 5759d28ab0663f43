package dev.wavesmith.spirv.grammar;

/** The bits that say how a sub-group's matrix product reads its components. */
public enum MatrixMultiplyAccumulateOperands implements Enumerant {
    None(0x0),
    MatrixASignedComponentsINTEL(0x1),
    MatrixBSignedComponentsINTEL(0x2),
    MatrixCBFloat16INTEL(0x4),
    MatrixResultBFloat16INTEL(0x8),
    MatrixAPackedInt8INTEL(0x10),
    MatrixBPackedInt8INTEL(0x20),
    MatrixAPackedInt4INTEL(0x40),
    MatrixBPackedInt4INTEL(0x80),
    MatrixATF32INTEL(0x100),
    MatrixBTF32INTEL(0x200),
    MatrixAPackedFloat16INTEL(0x400),
    MatrixBPackedFloat16INTEL(0x800),
    MatrixAPackedBFloat16INTEL(0x1000),
    MatrixBPackedBFloat16INTEL(0x2000);

    private final EnumerantRow row;

    MatrixMultiplyAccumulateOperands(int value, Capability... anyOf) {
        row = new EnumerantRow(value, Requirement.needs(anyOf));
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
