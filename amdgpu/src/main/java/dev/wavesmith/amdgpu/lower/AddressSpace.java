package dev.wavesmith.amdgpu.lower;

/** The numbers of AMDGPU's address spaces that lowering treats specially. */
final class AddressSpace {
    static final int GLOBAL = 1;
    static final int LOCAL = 3;
    static final int CONSTANT = 4;
    static final int PRIVATE = 5;
    static final int CONSTANT_32_BIT = 6;

    /** A buffer resource above a 32-bit offset. */
    static final int BUFFER_POINTER = 7;

    static final int BUFFER_RESOURCE = 8;
    static final int STRIDED_BUFFER_POINTER = 9;

    private AddressSpace() {}

    static boolean isBuffer(int space) {
        return space >= BUFFER_POINTER && space <= STRIDED_BUFFER_POINTER;
    }
}
