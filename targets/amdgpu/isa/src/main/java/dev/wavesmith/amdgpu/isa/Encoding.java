package dev.wavesmith.amdgpu.isa;

/** The forms that one opcode can take. All of them have the same operands. */
public enum Encoding {
    /** The only form of a scalar or memory instruction. */
    PLAIN,
    /** VOP1, VOP2 or VOPC: no modifiers, the second source in a VGPR, lane masks in VCC. */
    E32,
    /** VOP3 or VOP3P. */
    E64,
    SDWA,
    DPP,
    DPP8,
    E64_DPP,
    E64_DPP8,
    /** One half of a VOPD pair. */
    DUAL;

    /** Whether it builds on VOP3 or VOP3P, and so has room for every operand and modifier. */
    public boolean isLong() {
        return this == E64 || this == E64_DPP || this == E64_DPP8;
    }

    public boolean isDpp() {
        return this == DPP || this == DPP8 || this == E64_DPP || this == E64_DPP8;
    }

    /** This encoding's place in a set of them held in an {@code int}. */
    @SuppressWarnings("EnumOrdinal")
    public int bit() {
        return 1 << ordinal();
    }
}
