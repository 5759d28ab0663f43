package dev.wavesmith.amdgpu.isa;

import org.jspecify.annotations.Nullable;

/** The elements of a factor in a product with {@link Flag#FACTOR_FORMATS}, in the order of their numbers. */
public enum FactorFormat {
    FP8(8),
    BF8(8),
    FP6(6),
    BF6(6),
    FP4(4);

    private final int bits;

    FactorFormat(int bits) {
        this.bits = bits;
    }

    /** Null if the number names none. */
    public static @Nullable FactorFormat numbered(int number) {
        return number >= 0 && number < values().length ? values()[number] : null;
    }

    /** A lane holds 32 elements, so a factor has as many dwords as an element has bits. */
    public int dwords() {
        return bits;
    }
}
