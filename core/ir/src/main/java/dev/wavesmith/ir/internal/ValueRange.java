package dev.wavesmith.ir.internal;

import java.math.BigInteger;

/** The integers from {@code first} to {@code last}, both included, which may wrap around. Only the low 64 bits are kept. */
public record ValueRange(long first, long last) {
    /** Reads the two bounds of a {@code range} attribute, of which the second is excluded. */
    public static ValueRange parse(String bounds) {
        int comma = bounds.indexOf(',');
        return new ValueRange(bound(bounds.substring(0, comma)), bound(bounds.substring(comma + 1)) - 1);
    }

    private static long bound(String text) {
        return new BigInteger(text.strip()).longValue();
    }
}
