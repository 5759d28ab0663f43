package dev.wavesmith.spirv.grammar;

/** The bits that say how a product of cooperative matrices reads their components. */
public enum CooperativeMatrixOperands implements Enumerant {
    NoneKHR(0x0),
    MatrixASignedComponentsKHR(0x1),
    MatrixBSignedComponentsKHR(0x2),
    MatrixCSignedComponentsKHR(0x4),
    MatrixResultSignedComponentsKHR(0x8),
    SaturatingAccumulationKHR(0x10),
    MatrixAAndBTF32ComponentsINTEL(0x20, Capability.CooperativeMatrixTF32ComponentTypeINTEL),
    MatrixAAndBBFloat16ComponentsINTEL(0x40, Capability.CooperativeMatrixBFloat16ComponentTypeINTEL),
    MatrixCBFloat16ComponentsINTEL(0x80, Capability.CooperativeMatrixBFloat16ComponentTypeINTEL),
    MatrixResultBFloat16ComponentsINTEL(0x100, Capability.CooperativeMatrixBFloat16ComponentTypeINTEL);

    private final EnumerantRow row;

    CooperativeMatrixOperands(int value, Capability... anyOf) {
        row = new EnumerantRow(value, Requirement.needs(anyOf));
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
