package dev.wavesmith.isa;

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

    /** This encoding's place in a set of them held in an {@code int}. */
    @SuppressWarnings("EnumOrdinal")
    public int bit() {
        return 1 << ordinal();
    }
}
