package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.run.fault.Fault;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a strict run knows about the bytes of one object: which are undefined, and who last read and wrote each. Two
 * accesses race if they come from different work-items with no barrier between them, one writes, and not both are
 * atomic. Writing the value that is there already races with nothing.
 */
public final class Shadow {
    private static final int PAGE_BITS = 6;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    // An access is recorded as its phase, its work-item and whether it was atomic; 0 stands for none.
    private static final int PHASE_SHIFT = 32;
    private static final int SEVERAL_ITEMS = Integer.MAX_VALUE;

    private static final class Page {
        final long[] writers = new long[PAGE_SIZE];
        final long[] readers = new long[PAGE_SIZE];
        long undefined;
    }

    private final String name;
    private final boolean startsUndefined;
    private final Map<Long, Page> pages = new HashMap<>();
    private @Nullable Page recent;
    private long recentNumber;
    private boolean hasDefinedStore;

    Shadow(String name, boolean startsUndefined) {
        this.name = name;
        this.startsUndefined = startsUndefined;
    }

    public boolean isUndefined(long offset) {
        return (page(offset).undefined >>> offset & 1) != 0;
    }

    /** Whether anything but undefined values was stored. */
    public boolean hasDefinedStore() {
        return hasDefinedStore;
    }

    void read(long offset, WorkItem item, boolean atomic) {
        Page page = page(offset);
        int index = (int) offset & (PAGE_SIZE - 1);
        checkOrder(page.writers[index], item, atomic, offset);
        page.readers[index] = merge(page.readers[index], item, atomic);
    }

    void write(long offset, WorkItem item, boolean atomic, boolean changes, boolean undefined) {
        Page page = page(offset);
        int index = (int) offset & (PAGE_SIZE - 1);
        if (changes || undefined != isUndefined(offset)) {
            checkOrder(page.writers[index], item, atomic, offset);
            checkOrder(page.readers[index], item, atomic, offset);
            page.writers[index] = merge(page.writers[index], item, atomic);
        } else if (page.writers[index] != 0) {
            page.writers[index] = merge(page.writers[index], item, atomic);
        } else {
            // It still has to come before or after a later write of something else, as a read does.
            page.readers[index] = merge(page.readers[index], item, atomic);
        }
        page.undefined = undefined ? page.undefined | 1L << offset : page.undefined & ~(1L << offset);
        hasDefinedStore |= !undefined;
    }

    /** Whether another work-item's write could have come before or after this one's access. */
    boolean isContended(long offset, WorkItem item) {
        return isConcurrent(page(offset).writers[(int) offset & (PAGE_SIZE - 1)], item);
    }

    private void checkOrder(long earlier, WorkItem item, boolean atomic, long offset) {
        if (isConcurrent(earlier, item) && !(atomic && (earlier & 1) != 0)) {
            throw new Fault(Fault.Kind.TRAP, "a data race at offset " + offset + " of " + name);
        }
    }

    private static boolean isConcurrent(long earlier, WorkItem item) {
        long phase = earlier >>> PHASE_SHIFT;
        InterpretedGroup group = item.group();
        return earlier != 0
                && (phase < group.firstPhase() || (phase == group.phase() && (int) earlier >>> 1 != item.index()));
    }

    private static long merge(long earlier, WorkItem item, boolean atomic) {
        if (!isConcurrent(earlier, item)) {
            return item.group().phase() << PHASE_SHIFT | (long) item.index() << 1 | (atomic ? 1 : 0);
        }
        return (earlier | (long) SEVERAL_ITEMS << 1) & (atomic ? -1 : -2);
    }

    private Page page(long offset) {
        long number = offset >> PAGE_BITS;
        Page page = recent;
        if (page == null || recentNumber != number) {
            page = pages.get(number);
            if (page == null) {
                page = new Page();
                page.undefined = startsUndefined ? -1 : 0;
                pages.put(number, page);
            }
            recent = page;
            recentNumber = number;
        }
        return page;
    }
}
