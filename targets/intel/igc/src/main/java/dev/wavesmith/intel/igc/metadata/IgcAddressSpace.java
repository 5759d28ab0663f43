package dev.wavesmith.intel.igc.metadata;

/** OpenCL's address spaces, as SPIR numbers them. */
public final class IgcAddressSpace {
    public static final int PRIVATE = 0;
    public static final int GLOBAL = 1;
    public static final int CONSTANT = 2;
    public static final int LOCAL = 3;

    private IgcAddressSpace() {}
}
