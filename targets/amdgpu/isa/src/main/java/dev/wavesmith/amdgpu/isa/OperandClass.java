package dev.wavesmith.amdgpu.isa;

/** What may stand in an operand, in the encoding that allows most. */
public enum OperandClass {
    /** A VGPR; with {@link Feature#AGPRS}, an AGPR where the format has a bit that says so. */
    VGPR,
    AGPR,
    /** An SGPR or a special scalar register. */
    SGPR,
    /** A scalar register or a constant. */
    SCALAR,
    /** A scalar register or an inline constant, never a literal. */
    SCALAR_INLINE,
    /** Any register or a constant. */
    ANY,
    /** A VGPR or an inline constant. */
    VGPR_INLINE,
    /** A constant that the instruction itself holds. */
    IMMEDIATE,
    /** A branch target. */
    LABEL;

    public boolean allowsVgpr() {
        return this == VGPR || this == AGPR || this == ANY || this == VGPR_INLINE;
    }

    public boolean allowsSgpr() {
        return this == SGPR || this == SCALAR || this == SCALAR_INLINE || this == ANY;
    }

    public boolean allowsInlineConstant() {
        return this != VGPR && this != AGPR && this != SGPR && this != LABEL;
    }

    /** Whether a literal may stand here; in a 64-bit vector encoding that also takes {@link Feature#VOP3_LITERAL}. */
    public boolean allowsLiteral() {
        return this == SCALAR || this == ANY || this == IMMEDIATE;
    }
}
