package dev.wavesmith.amdgpu.emulator.semantics;

/** The bit operations that the scalar and the vector unit share. A search that finds nothing gives -1. */
final class BitFields {
    private BitFields() {}

    /** A field of a value that is already extended to 64 bits in the same way as the field will be. */
    static long extract(long value, long offset, long width, boolean signed) {
        long shifted = signed ? value >> offset : value >>> offset;
        if (width == 0 || width >= Long.SIZE) {
            return width == 0 ? 0 : shifted;
        }
        long top = shifted << (Long.SIZE - width);
        return signed ? top >> (Long.SIZE - width) : top >>> (Long.SIZE - width);
    }

    static long leadingZeros(long unsigned, int width) {
        return unsigned == 0 ? -1 : Long.numberOfLeadingZeros(unsigned) - (Long.SIZE - width);
    }

    static long leadingSigns(long signed, int width) {
        return leadingZeros(signed < 0 ? ~signed : signed, width);
    }

    static long trailingZeros(long unsigned) {
        return unsigned == 0 ? -1 : Long.numberOfTrailingZeros(unsigned);
    }
}
