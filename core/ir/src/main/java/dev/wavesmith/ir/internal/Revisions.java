package dev.wavesmith.ir.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the changes to one function, so that what was found out about it can be kept for as long as it holds. A change
 * is an instruction that comes, goes or gets another operand. Flags and metadata do not count.
 */
public final class Revisions {
    /** So many changes take well under a millisecond. */
    private static final int CHANGES_BETWEEN_POLLS = 1 << 12;

    private final Runnable poll;
    private final Map<Object, Integer> finished = new HashMap<>(0);
    private int changes;
    private @Nullable Object controlFlow;
    private @Nullable Object values;

    public Revisions(Runnable poll) {
        this.poll = poll;
    }

    /** A number that grows with every change. */
    public int current() {
        return changes;
    }

    /** Notes that a transform has nothing left to do in the function as it is. */
    public void markSettled(Object transform) {
        finished.put(transform, changes);
    }

    /** Whether nothing has changed since {@link #markSettled} with an equal argument. */
    public boolean isSettled(Object transform) {
        return settledAt(transform) == changes;
    }

    /** The revision of the last {@link #markSettled} with an equal argument; -1 if there was none. */
    public int settledAt(Object transform) {
        return finished.getOrDefault(transform, -1);
    }

    public void forgetSettled() {
        finished.clear();
    }

    /** The one analysis of control flow, which is made anew after a change to a block or an edge. */
    public <T> T controlFlow(Class<T> type, Supplier<T> analysis) {
        if (controlFlow == null) {
            controlFlow = analysis.get();
        }
        return type.cast(controlFlow);
    }

    /** The one analysis of values, which is made anew after any change, or if the kept one does not fit. */
    public <T> T values(Class<T> type, java.util.function.Predicate<T> fits, Supplier<T> analysis) {
        if (values == null || !fits.test(type.cast(values))) {
            values = analysis.get();
        }
        return type.cast(values);
    }

    /** Every long pass makes changes, so this is also where a compilation notices that it is no longer wanted. */
    public void change() {
        values = null;
        if ((++changes & (CHANGES_BETWEEN_POLLS - 1)) == 0) {
            poll.run();
        }
    }

    public void changeControlFlow() {
        controlFlow = null;
        values = null;
    }
}
