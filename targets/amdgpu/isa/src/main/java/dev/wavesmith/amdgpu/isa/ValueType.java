package dev.wavesmith.amdgpu.isa;

/** How an instruction reads an operand, which decides its inline constants, its literals and its notation. */
public enum ValueType {
    /** 16-bit integers. */
    B16(16),
    /** 32-bit integers, plain bits, and each dword of a wider tuple. */
    B32(32),
    /** 64 bits, to which a literal is zero-extended. */
    B64(64),
    /** A signed 64-bit integer, to which a literal is sign-extended. */
    I64(64),
    F16(16),
    BF16(16),
    F32(32),
    /** A double; a literal gives its high half. */
    F64(64),
    PACKED_B16(32),
    PACKED_F16(32),
    PACKED_BF16(32),
    /** Two registers; a constant gives the first its value. */
    PACKED_F32(32),
    /** One bit a lane. */
    LANE_MASK(64),

    // Immediates inside the instruction word.

    /** Sign-extended from 16 bits. */
    SIGNED_16(16),
    /** Zero-extended from 16 bits. */
    UNSIGNED_16(16),
    /** A small count or code. */
    COUNT(16),
    /** See {@link WaitCounts}. */
    WAIT_COUNTS(16),
    /** See {@link AluDelay}. */
    ALU_DELAY(16),
    /** The counters of {@code s_waitcnt_depctr}. */
    DEPENDENCY_COUNTS(16),
    /** A hardware register's number, with the offset and size of a bit field in it. */
    HARDWARE_REGISTER(16),
    MESSAGE(16),
    /** Which operands {@code s_set_gpr_idx_on} indexes. */
    INDEX_MODE(16),
    /** See {@link ExportTargets}. */
    EXPORT_TARGET(16),
    /** See {@link Slot#ATTRIBUTE}. */
    ATTRIBUTE(16),
    /** Which of an attribute's three values is read: P10, P20 or P0. */
    VERTEX(16),
    /** A branch's distance, in dwords. */
    BRANCH(16);

    private final int bits;

    ValueType(int bits) {
        this.bits = bits;
    }

    public int bits() {
        return bits;
    }

    public boolean isFloat() {
        return this == F16
                || this == BF16
                || this == F32
                || this == F64
                || this == PACKED_F16
                || this == PACKED_BF16
                || this == PACKED_F32;
    }
}
