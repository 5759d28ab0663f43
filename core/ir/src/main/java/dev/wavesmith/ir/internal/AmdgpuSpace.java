package dev.wavesmith.ir.internal;

/** The numbers of the address spaces under the {@code amdgcn} triples. {@link AddressSpaces} says what memory each is. */
public final class AmdgpuSpace {
    public static final int FLAT = 0;
    public static final int GLOBAL = 1;

    /** The global data share. */
    public static final int GDS = 2;

    /** The local data share, which is a work-group's memory. */
    public static final int LDS = 3;

    public static final int CONSTANT = 4;
    public static final int PRIVATE = 5;
    public static final int CONSTANT_32_BIT = 6;

    /** A buffer resource above a 32-bit offset. */
    public static final int BUFFER_POINTER = 7;

    public static final int BUFFER_RESOURCE = 8;
    public static final int STRIDED_BUFFER_POINTER = 9;

    private AmdgpuSpace() {}

    /** Whether memory in this space stays the same while a kernel runs. */
    public static boolean isConstant(int space) {
        return AddressSpaces.AMDGPU.region(space) == AddressSpaces.Region.CONSTANT;
    }

    public static boolean isBuffer(int space) {
        return space >= BUFFER_POINTER && space <= STRIDED_BUFFER_POINTER;
    }
}
