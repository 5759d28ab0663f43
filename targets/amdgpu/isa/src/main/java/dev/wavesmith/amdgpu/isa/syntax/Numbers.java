package dev.wavesmith.amdgpu.isa.syntax;

/** Numbers as assembly writes them. */
final class Numbers {
    private Numbers() {}

    static void hex(long value, StringBuilder out) {
        out.append("0x").append(Long.toHexString(value));
    }

    static void signedHex(long value, StringBuilder out) {
        hex(Math.abs(value), out.append(value < 0 ? "-" : ""));
    }

    /** {@code count} values of {@code width} bits each, lowest first, with commas between them. */
    static void list(int packed, int count, int width, StringBuilder out) {
        for (int i = 0; i < count; i++) {
            out.append(i == 0 ? "" : ",").append((packed >> (i * width)) & ((1 << width) - 1));
        }
    }
}
