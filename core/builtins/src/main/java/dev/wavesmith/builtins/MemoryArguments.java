package dev.wavesmith.builtins;

/** The values that OpenCL C's headers give to the arguments of barriers, fences and atomics. */
public final class MemoryArguments {
    // cl_mem_fence_flags
    public static final int LOCAL_FENCE = 1;
    public static final int GLOBAL_FENCE = 2;
    public static final int IMAGE_FENCE = 4;

    // memory_order
    public static final int RELAXED = 0;
    public static final int ACQUIRE = 2;
    public static final int RELEASE = 3;
    public static final int ACQUIRE_RELEASE = 4;
    public static final int SEQUENTIALLY_CONSISTENT = 5;

    // memory_scope
    public static final int WORK_ITEM = 0;
    public static final int WORK_GROUP = 1;
    public static final int DEVICE = 2;
    public static final int ALL_DEVICES = 3;
    public static final int SUB_GROUP = 4;

    private MemoryArguments() {}
}
