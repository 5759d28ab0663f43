package dev.wavesmith.intel.isa;

/** How a result sets a flag, or how {@code cmp} and {@code sel} compare. A NaN satisfies only {@link #NE}. */
public enum ConditionModifier {
    NONE(0),
    EQ(1),
    NE(2),
    GT(3),
    GE(4),
    LT(5),
    LE(6),
    /** Overflow. */
    OV(8),
    /** Unordered. */
    UN(9),
    /** Early out: the first step of a division or a square root has the result already. It is implied, not encoded. */
    EO(-1);

    private final int code;

    ConditionModifier(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** The same test with its operands exchanged. */
    public ConditionModifier swapped() {
        return switch (this) {
            case GT -> LT;
            case GE -> LE;
            case LT -> GT;
            case LE -> GE;
            default -> this;
        };
    }
}
