package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Local or private memory: a stack of objects with gaps between them, so that an access that overruns one faults. */
final class Segment {

    /** A small overrun lands in the gap and not in a neighbour. It is also the least alignment. */
    private static final long GAP = 1 << 16;

    /** An offset has to fit a pointer of 32 bits, and stay clear of its null, which is all ones. */
    private static final long SIZE = 1L << 31;

    /** A hundred times a GPU's LDS or stack. Each work-item of a group may hold such an object at once. */
    private static final int MAXIMUM_OBJECT_SIZE = 1 << 24;

    /** One variable. It gets its bytes when it is first touched. */
    static final class Entry {
        private final String name;
        private final long base;
        private final int size;
        private @Nullable Allocation allocation;
        private @Nullable Shadow shadow;

        private Entry(String name, long base, int size) {
            this.name = name;
            this.base = base;
            this.size = size;
        }

        Allocation allocation() {
            if (allocation == null) {
                allocation = new Allocation(name, base, new ByteStorage(size), true);
            }
            return allocation;
        }

        Shadow shadow() {
            if (shadow == null) {
                shadow = new Shadow(name, true);
            }
            return shadow;
        }
    }

    private final long base;
    private final List<Entry> entries = new ArrayList<>();

    Segment(long base) {
        this.base = base;
    }

    /** A segment with the same objects at the same addresses, all untouched. */
    Segment fresh() {
        Segment copy = new Segment(base);
        for (Entry entry : entries) {
            copy.entries.add(new Entry(entry.name, entry.base, entry.size));
        }
        return copy;
    }

    /** Adds an object and returns its flat address. */
    long allocate(String name, long size, long alignment) {
        long end = entries.isEmpty() ? base : entries.getLast().base + entries.getLast().size;
        long address = DataLayout.alignUp(end + GAP, Math.max(GAP, alignment));
        if (size < 0 || size > MAXIMUM_OBJECT_SIZE || address + size > base + SIZE) {
            throw new Fault(Fault.Kind.LIMIT, "there is no room for " + name);
        }
        entries.add(new Entry(name, address, (int) size));
        return address;
    }

    int mark() {
        return entries.size();
    }

    /** Frees what was allocated since {@link #mark}. */
    void release(int mark) {
        while (entries.size() > Math.max(0, mark)) {
            entries.removeLast();
        }
    }

    /** The object that the address is in, or is nearest to. */
    Entry nearest(long address) {
        if (entries.isEmpty()) {
            throw new Fault(
                    Fault.Kind.OUT_OF_BOUNDS, "out of bounds: nothing is allocated at 0x" + Long.toHexString(address));
        }
        int low = 0;
        int high = entries.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (entries.get(middle).base - GAP / 2 <= address) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return entries.get(low);
    }
}
