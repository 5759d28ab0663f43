package dev.wavesmith.amdgpu.isa;

/** The part that an operand plays, which also says where a format keeps it. */
public enum Slot {
    /** The result. */
    DST,
    /** A second result: the carry-out or other lane mask of a VALU instruction. */
    CARRY_OUT,
    SRC0,
    SRC1,
    SRC2,
    SRC3,
    SRC4,
    /** An immediate inside the instruction word, or a branch target. */
    IMMEDIATE,
    /** The attribute that is interpolated: four times its number, plus the channel. */
    ATTRIBUTE,
    /** A constant that is always a literal, as in {@code v_fmaak_f32}. */
    LITERAL,
    /** The vector address, index or offset of a memory access; an image's coordinates. */
    ADDRESS,
    /** The scalar address or the resource descriptor of a memory access. */
    BASE,
    /** The scalar offset of a scalar or buffer access. */
    SCALAR_OFFSET,
    SAMPLER,
    /** What a store or an atomic writes. */
    DATA,
    DATA1,
    /** The earlier value of the result, when the instruction keeps part of it. */
    PREVIOUS;

    /** Whether it is a number inside the instruction word. */
    public boolean isImmediate() {
        return this == IMMEDIATE || this == ATTRIBUTE;
    }
}
