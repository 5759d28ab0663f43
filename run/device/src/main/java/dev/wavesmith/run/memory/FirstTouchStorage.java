package dev.wavesmith.run.memory;

import dev.wavesmith.run.fault.Fault;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of unknown size, for running a kernel whose inputs nobody gave. Any offset is in bounds, negative ones too,
 * and first holds what a function of the offset says. It remembers which bytes were stored.
 */
public final class FirstTouchStorage extends Storage {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    /** 64 MiB, so that a kernel that runs through a buffer without an end does not fill the heap. */
    private static final int MAXIMUM_PAGES = 1 << 18;

    private final LongToIntFunction initialWord;
    private final NavigableMap<Long, Page> pages = new TreeMap<>();
    private @Nullable Page recent;
    private boolean stored;

    private static final class Page {
        final long number;
        final ByteStorage bytes = new ByteStorage(PAGE_SIZE);
        final BitSet stored = new BitSet();

        Page(long number) {
            this.number = number;
        }
    }

    /** Makes storage whose four bytes at offset {@code 4 * n} start as {@code initialWord.applyAsInt(n)}. */
    public FirstTouchStorage(LongToIntFunction initialWord) {
        this.initialWord = initialWord;
    }

    @Override
    public boolean contains(long offset, long size) {
        return true;
    }

    @Override
    public synchronized long load(long offset, int size) {
        int start = (int) offset & (PAGE_SIZE - 1);
        int head = Math.min(size, PAGE_SIZE - start);
        long value = pageAt(offset).bytes.load(start, head);
        return head == size ? value : value | load(offset + head, size - head) << (8 * head);
    }

    @Override
    synchronized void write(long offset, int size, long value) {
        int start = (int) offset & (PAGE_SIZE - 1);
        int head = Math.min(size, PAGE_SIZE - start);
        Page page = pageAt(offset);
        page.bytes.store(start, head, value);
        page.stored.set(start, start + head);
        stored = true;
        if (head < size) {
            write(offset + head, size - head, value >>> (8 * head));
        }
    }

    @Override
    public synchronized boolean wasStored() {
        return stored;
    }

    /** The offset of every byte that was stored, ascending. */
    public synchronized long[] storedOffsets() {
        LongStream.Builder offsets = LongStream.builder();
        for (Map.Entry<Long, Page> entry : pages.entrySet()) {
            long start = entry.getKey() << PAGE_BITS;
            entry.getValue().stored.stream().forEach(index -> offsets.add(start + index));
        }
        return offsets.build().toArray();
    }

    private Page pageAt(long offset) {
        long number = offset >> PAGE_BITS;
        Page page = recent;
        if (page == null || page.number != number) {
            page = pages.computeIfAbsent(number, this::fill);
            recent = page;
        }
        return page;
    }

    private Page fill(long number) {
        if (pages.size() == MAXIMUM_PAGES) {
            throw new Fault(Fault.Kind.LIMIT, "the kernel touches too much of a buffer whose size was not given");
        }
        Page page = new Page(number);
        for (int index = 0; index < PAGE_SIZE; index += Integer.BYTES) {
            page.bytes.store(index, Integer.BYTES, initialWord.applyAsInt(((number << PAGE_BITS) + index) >> 2));
        }
        return page;
    }
}
