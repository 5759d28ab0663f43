package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.ScratchTables;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The operations that one wait counter still counts, and the registers that each has yet to deliver. Past the
 * registers' units come the keys of {@link LoadsIntoLds}, which stand for memory.
 *
 * <p><em>Ordered</em> operations finish in the order they were issued, so one of them is done once the counter is no
 * higher than the number of ordered operations after it. An <em>unordered</em> one is known to be done only at zero. It
 * does not disturb the ordered ones, as it can only keep the counter higher.
 */
final class PendingOperations {
    /** The count to wait for when nothing is needed. */
    static final int NO_WAIT = Integer.MAX_VALUE;
    /** The summary of a counter that is at zero. */
    static final int[] IDLE = {};

    // A summary is a sorted array of "key << 8 | urgency", where the lower urgency is the stricter.
    private static final int KEY_SHIFT = 8;
    private static final int URGENCY_MASK = (1 << KEY_SHIFT) - 1;
    private static final int UNORDERED = 0;
    /** The key that says that some operation is pending, whether or not it writes a register. */
    private static final int ANY = Units.FIRST_VIRTUAL + LoadsIntoLds.KEYS;
    /** The first key of the traits of the pending operations. */
    private static final int TRAITS = ANY + 1;

    /** The greatest count that waits for anything. */
    private final int maxCount;
    /** By unit: the serial number of an ordered operation, or the negated epoch of an unordered one. */
    private final int[] writers;

    /** The units that have had a writer since the counter was last zero. */
    private final BitSet claimed = new BitSet(ANY);

    private int issued;
    private int finished;
    /** Starts anew each time the counter is known to be zero. */
    private int epoch = 1;

    private boolean hasUnordered;
    private int traits;

    PendingOperations(int limit, ScratchTables scratch) {
        writers = scratch.zeros(ANY);
        maxCount = limit - 1;
    }

    boolean isIdle() {
        return issued == finished && !hasUnordered;
    }

    boolean isAllOrdered() {
        return !hasUnordered;
    }

    /** The traits, a bit each, of the operations issued since the counter was last zero. */
    int traits() {
        return traits;
    }

    /** Whether a wait for this count could stall. */
    boolean exceeds(int count) {
        return hasUnordered || issued - finished > count;
    }

    void issue(boolean isOrdered, int more) {
        issued += isOrdered ? 1 : 0;
        hasUnordered |= !isOrdered;
        traits |= more;
    }

    /** Notes registers of the operation that was just issued. */
    void claim(Registers registers, boolean isOrdered) {
        Arrays.fill(writers, registers.unit(), registers.end(), isOrdered ? issued : -epoch);
        claimed.set(registers.unit(), registers.end());
    }

    /** Notes a key of the ordered operation that was just issued. */
    void claim(int key) {
        writers[key] = issued;
        claimed.set(key);
    }

    /** Makes a key stand for the operation that another stands for. */
    void copy(int from, int to) {
        writers[to] = writers[from];
        claimed.set(to);
    }

    /** The count to wait for before touching these registers. */
    int countFor(Registers registers) {
        return countFor(registers.unit(), registers.end());
    }

    int countFor(BitSet units) {
        int count = NO_WAIT;
        for (int unit = claimed.nextSetBit(0); unit >= 0; unit = claimed.nextSetBit(unit + 1)) {
            count = units.get(unit) ? Math.min(count, countFor(unit, unit + 1)) : count;
        }
        return count;
    }

    int countFor(int firstKey, int endKey) {
        if (isIdle()) {
            return NO_WAIT;
        }
        int count = NO_WAIT;
        for (int unit = firstKey; unit < endKey; unit++) {
            if (writers[unit] > finished) {
                count = Math.min(count, Math.min(issued - writers[unit], maxCount));
            } else if (writers[unit] == -epoch) {
                return 0;
            }
        }
        return count;
    }

    void waitFor(int count) {
        if (count == 0) {
            epoch++;
            hasUnordered = false;
            traits = 0;
            claimed.clear();
        }
        if (count < issued - finished) {
            finished = issued - count;
        }
    }

    /**
     * The state in a form that does not depend on the path that led to it. It forgets how many operations are pending
     * beyond those that write registers, or a loop that only stores would take a round for each count.
     */
    int[] summarize() {
        if (isIdle()) {
            return IDLE;
        }
        int[] entries = new int[claimed.cardinality() + 1 + Integer.bitCount(traits)];
        int count = 0;
        for (int unit = claimed.nextSetBit(0); unit >= 0; unit = claimed.nextSetBit(unit + 1)) {
            if (writers[unit] > finished) {
                entries[count++] = (unit << KEY_SHIFT) | (1 + Math.min(issued - writers[unit], maxCount));
            } else if (writers[unit] == -epoch) {
                entries[count++] = (unit << KEY_SHIFT) | UNORDERED;
            }
        }
        entries[count++] = (ANY << KEY_SHIFT) | (hasUnordered ? UNORDERED : 1);
        for (int rest = traits; rest != 0; rest &= rest - 1) {
            entries[count++] = (TRAITS + Integer.numberOfTrailingZeros(rest)) << KEY_SHIFT;
        }
        return count == entries.length ? entries : Arrays.copyOf(entries, count);
    }

    void restore(int[] summary) {
        waitFor(0);
        issued += summary.length == 0 ? 0 : maxCount + 1;
        for (int entry : summary) {
            int key = entry >> KEY_SHIFT;
            int urgency = entry & URGENCY_MASK;
            if (key < ANY) {
                writers[key] = urgency == UNORDERED ? -epoch : issued - (urgency - 1);
                claimed.set(key);
            } else if (key == ANY) {
                hasUnordered = urgency == UNORDERED;
            } else {
                traits |= 1 << (key - TRAITS);
            }
        }
    }

    /** What may be pending after either of two paths. */
    static int[] merge(int[] first, int[] second) {
        if (first.length == 0 || second.length == 0) {
            return first.length == 0 ? second : first;
        }
        int[] merged = new int[first.length + second.length];
        int count = 0;
        for (int i = 0, j = 0; i < first.length || j < second.length; ) {
            boolean takesFirst = j == second.length || (i < first.length && first[i] <= second[j]);
            int entry = takesFirst ? first[i++] : second[j++];
            if (count == 0 || merged[count - 1] >> KEY_SHIFT != entry >> KEY_SHIFT) {
                merged[count++] = entry;
            }
        }
        return Arrays.copyOf(merged, count);
    }
}
