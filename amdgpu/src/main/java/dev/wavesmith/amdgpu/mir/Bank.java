package dev.wavesmith.amdgpu.mir;

/** The two kinds of register that values are assigned to. */
public enum Bank {
    /** One value for the wave. */
    SGPR,
    /** One value for each lane. */
    VGPR;

    private static final int WIDEST_ALIGNMENT = 4;

    /** What the first register of a tuple of this width must be a multiple of. */
    public int alignment(int dwords) {
        return this == VGPR ? 1 : dwords > 2 ? WIDEST_ALIGNMENT : dwords;
    }
}
