package dev.wavesmith.amdgpu.isa;

/** The part of the GPU that runs an instruction. */
public enum Unit {
    SALU,
    /** Jumps, calls and the end of the program. */
    BRANCH,
    /** Waits, hints, barriers and messages. */
    CONTROL,
    SMEM,
    /** The vector ALU; see also {@link Flag#TRANSCENDENTAL}. */
    VALU,
    LDS,
    BUFFER,
    IMAGE,
    FLAT,
    GLOBAL,
    SCRATCH,
    EXPORT,
    /** Reads of attributes from gfx11 on. They count in {@link WaitCounter#EXP}. */
    LDS_DIRECT,
    /** No instruction of any GPU: the back end replaces it before emission. */
    PSEUDO;

    public boolean isVectorMemory() {
        return this == BUFFER || this == IMAGE || this == FLAT || this == GLOBAL || this == SCRATCH;
    }

    public boolean isMemory() {
        return this == SMEM || this == LDS || isVectorMemory();
    }
}
