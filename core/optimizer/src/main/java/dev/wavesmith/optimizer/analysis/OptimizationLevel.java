package dev.wavesmith.optimizer.analysis;

/** How much code each level may add to make a kernel faster. Sizes are in the units of {@link Costs}. */
public enum OptimizationLevel {
    /** Copies code only on request, or to keep an array out of memory. */
    O1(100, 0, 0, 0),
    O2(2000, 300, 0, 0),
    /** Also copies loops whose rounds cannot be counted. */
    O3(4000, 600, 160, 150);

    private final int inlinedSize;
    private final int unrolledSize;
    private final int partlyUnrolledSize;
    private final int unswitchedSize;

    OptimizationLevel(int inlinedSize, int unrolledSize, int partlyUnrolledSize, int unswitchedSize) {
        this.inlinedSize = inlinedSize;
        this.unrolledSize = unrolledSize;
        this.partlyUnrolledSize = partlyUnrolledSize;
        this.unswitchedSize = unswitchedSize;
    }

    /** The level for {@code -O1} to {@code -O3}. */
    public static OptimizationLevel of(int number) {
        return values()[number - 1];
    }

    /** The largest function that is copied into each of several callers. A call costs the whole kernel registers and a stack. */
    public int inlinedSize() {
        return inlinedSize;
    }

    /** The most that all rounds of a loop may cost, to be unrolled for no other reason than its branches and counters. */
    public int unrolledSize() {
        return unrolledSize;
    }

    /** The most that the body of a loop may cost after unrolling in part. */
    public int partlyUnrolledSize() {
        return partlyUnrolledSize;
    }

    /** The most code that may be doubled to take one branch out of a loop. */
    public int unswitchedSize() {
        return unswitchedSize;
    }
}
