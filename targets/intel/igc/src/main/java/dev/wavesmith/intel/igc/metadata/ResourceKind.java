package dev.wavesmith.intel.igc.metadata;

/** How an argument is bound. A constant's ordinal is the {@code type} in {@code argAllocMDList}. */
public enum ResourceKind {
    NONE(-1),
    /** A buffer or an image that can be written: an unordered access view. */
    WRITABLE(1),
    /** An image that is only read: a shader resource view. */
    READABLE(2),
    SAMPLER(8),
    BINDLESS(5),
    BINDLESS_SAMPLER(9);

    /** The index in the binding table that all bindless accesses go through. */
    public static final int BINDLESS_INDEX = 252;

    private static final int INDEX_BITS = 16;

    private final int bufferType;

    ResourceKind(int bufferType) {
        this.bufferType = bufferType;
    }

    /** Returns the number that stands for this kind in intrinsics. */
    public int bufferType() {
        return bufferType;
    }

    /** Returns the address space of a handle, which spells out its kind and its index. */
    public int addressSpace(int index) {
        return (bufferType + 1) << INDEX_BITS | index;
    }

    static boolean isIndex(int index) {
        return index >>> INDEX_BITS == 0;
    }
}
