package dev.wavesmith.amdgpu.compiler.mir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Tables of ints that last until a pass ends, and then serve the next. Most passes need a few that are indexed by unit, and
 * fresh memory for them would cost a small function more than the pass does.
 */
public final class ScratchTables {
    /** As many as a pass takes unless it tries several times. It gets the others fresh, so that they do not pile up. */
    private static final int MOST_KEPT = 12;

    /** Copying these is the fastest way to clear a table in native code. A longer table is made fresh. */
    private static final int[] ZEROS = new int[1 << 14];

    private final List<int[]> kept = new ArrayList<>();
    private int taken;

    /** A table that starts with so many zeros. It may be longer, with anything after them. */
    public int[] zeros(int length) {
        if (length > ZEROS.length || taken == MOST_KEPT) {
            return new int[length];
        }
        int found = taken;
        while (found < kept.size() && kept.get(found).length < length) {
            found++;
        }
        if (found == kept.size()) {
            kept.add(new int[length + length / 4]);
        }
        Collections.swap(kept, found, taken);
        int[] table = kept.get(taken++);
        System.arraycopy(ZEROS, 0, table, 0, length);
        return table;
    }

    /** Takes all tables back. Nothing may use them any more. */
    public void reclaim() {
        taken = 0;
    }
}
