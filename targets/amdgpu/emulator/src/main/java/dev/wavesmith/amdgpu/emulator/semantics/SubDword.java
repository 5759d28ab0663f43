package dev.wavesmith.amdgpu.emulator.semantics;

/** A part of a dword, in the order that SDWA numbers them. */
enum SubDword {
    BYTE_0(0, 8),
    BYTE_1(8, 8),
    BYTE_2(16, 8),
    BYTE_3(24, 8),
    WORD_0(0, 16),
    WORD_1(16, 16),
    DWORD(0, 32);

    private final int shift;
    private final int bits;

    SubDword(int shift, int bits) {
        this.shift = shift;
        this.bits = bits;
    }

    static SubDword numbered(int number) {
        SubDword[] parts = values();
        if (number >= parts.length) {
            throw Semantics.unsupported();
        }
        return parts[number];
    }

    /** The bits of the dword that it covers. */
    int mask() {
        return -1 >>> (Integer.SIZE - bits) << shift;
    }

    int extract(int dword, boolean extendsSign) {
        int top = dword << (Integer.SIZE - shift - bits);
        return extendsSign ? top >> (Integer.SIZE - bits) : top >>> (Integer.SIZE - bits);
    }

    /** The low bits of a value, moved to this part, with zeros below them. */
    int place(int value, boolean extendsSign) {
        int top = value << (Integer.SIZE - bits);
        return extendsSign ? top >> (Integer.SIZE - bits - shift) : top >>> (Integer.SIZE - bits - shift);
    }
}
