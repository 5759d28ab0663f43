package dev.wavesmith.amdgpu.isa;

/** A count of outstanding operations that a wave can wait on. */
public enum WaitCounter {
    /** {@code vmcnt}: vector memory, in order. */
    VM,
    /** {@code expcnt}: exports and GDS. */
    EXP,
    /** {@code lgkmcnt}: LDS, scalar memory and messages. */
    LGKM,
    /** {@code vscnt}: vector stores, with {@link Feature#STORE_COUNTER}. */
    VS;

    /** The greatest count that a wait can name on the GPU, which waits for nothing. */
    public int limit(Gpu gpu) {
        return WaitCounts.limit(this, gpu);
    }
}
