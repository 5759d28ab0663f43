package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;

/** The kinds of register that hold values. */
public enum Bank {
    /** One value for the wave. */
    SGPR,
    /** One value for each lane. */
    VGPR,
    /** One value for each lane too, but few instructions other than matrix products can name one. */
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
