package dev.wavesmith.amdgpu.mir;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;

/** The kinds of register that hold values. */
public enum Bank {
    /** One value for the wave. */
    SGPR,
    /** One value for each lane. */
    VGPR,
    /** The accumulators of matrix instructions. No value is assigned to one: code names those that it uses. */
    AGPR;

    private static final int WIDEST_ALIGNMENT = 4;

    /** What the first register of a tuple of this width must be a multiple of. */
    public int alignment(int dwords, Target target) {
        if (this == SGPR) {
            return dwords > 2 ? WIDEST_ALIGNMENT : dwords;
        }
        return dwords > 1 && target.has(Feature.ALIGNED_VECTOR_TUPLES) ? 2 : 1;
    }
}
