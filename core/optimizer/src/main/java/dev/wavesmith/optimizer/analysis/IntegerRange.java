package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The integers of one width from {@code first} on, which may wrap around. It is never empty, and has {@code span + 1}
 * members; both are unsigned.
 */
public record IntegerRange(int width, long first, long span) {
    public IntegerRange {
        first &= BitFacts.mask(width);
        span &= BitFacts.mask(width);
    }

    /** The values for which a comparison with a constant holds; null if there are none. */
    public static @Nullable IntegerRange satisfying(Predicate predicate, ConstantInt constant) {
        int width = constant.type().bits();
        long value = constant.unsignedValue();
        long least = predicate.isSigned() ? 1L << (width - 1) : 0;
        long greatest = (least - 1) & BitFacts.mask(width);
        return switch (predicate) {
            case EQ -> new IntegerRange(width, value, 0);
            case NE -> new IntegerRange(width, value + 1, -2);
            case ULT, SLT -> value == least ? null : new IntegerRange(width, least, value - 1 - least);
            case ULE, SLE -> new IntegerRange(width, least, value - least);
            case UGT, SGT -> value == greatest ? null : new IntegerRange(width, value + 1, greatest - value - 1);
            default -> new IntegerRange(width, value, greatest - value);
        };
    }

    public boolean isFull() {
        return span == BitFacts.mask(width);
    }

    public boolean contains(long value) {
        return Long.compareUnsigned(offsetOf(value), span) <= 0;
    }

    public boolean contains(IntegerRange other) {
        return isFull()
                || (contains(other.first) && Long.compareUnsigned(other.span, span - offsetOf(other.first)) <= 0);
    }

    public boolean overlaps(IntegerRange other) {
        return contains(other.first) || other.contains(first);
    }

    /** The values in both; null if there are none, or if they lie in two stretches. */
    public @Nullable IntegerRange intersection(IntegerRange other) {
        if (contains(other) || other.contains(this)) {
            return contains(other) ? other : this;
        }
        if (contains(other.first) == other.contains(first)) {
            return null;
        }
        return contains(other.first)
                ? new IntegerRange(width, other.first, span - offsetOf(other.first))
                : other.intersection(this);
    }

    private long offsetOf(long value) {
        return (value - first) & BitFacts.mask(width);
    }
}
