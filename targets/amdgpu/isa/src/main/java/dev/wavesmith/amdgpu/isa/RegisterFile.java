package dev.wavesmith.amdgpu.isa;

/** A run of registers that are numbered together. The special registers are files of one or two. */
public enum RegisterFile {
    SGPR,
    VGPR,
    /** Accumulation registers, for matrix instructions. */
    AGPR,
    /** The trap handler's temporaries. */
    TTMP,
    VCC,
    EXEC,
    M0,
    /** Reads as zero and discards writes, at any width. */
    NULL,
    FLAT_SCRATCH,
    XNACK_MASK,
    SCC,
    VCCZ,
    EXECZ,
    /** The floating-point modes. Only ever an implicit operand. */
    MODE,
    SHARED_BASE,
    SHARED_LIMIT,
    PRIVATE_BASE,
    PRIVATE_LIMIT,
    POPS_EXITING_WAVE_ID,
    LDS_DIRECT;

    /** Whether a VALU instruction reads it over the constant bus. */
    public boolean usesConstantBus() {
        return this != VGPR && this != AGPR && this != NULL && this != LDS_DIRECT;
    }
}
