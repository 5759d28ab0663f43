package dev.wavesmith.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What tells one interned type or constant from another. Written out because a record's methods start slowly. */
final class InternKey {
    /** Multiplying by it spreads nearby numbers over the upper bits. */
    static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final Object head;
    private final long number;
    private final @Nullable Object rest;

    InternKey(Object head, long number, @Nullable Object rest) {
        this.head = head;
        this.number = number;
        this.rest = rest;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InternKey key
                && number == key.number
                && head.equals(key.head)
                && Objects.equals(rest, key.rest);
    }

    @Override
    public int hashCode() {
        return (head.hashCode() * 31 + Long.hashCode(number * GOLDEN_RATIO)) * 31 + Objects.hashCode(rest);
    }
}
