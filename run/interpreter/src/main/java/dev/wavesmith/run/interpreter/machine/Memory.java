package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.Storage;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** All memory as one work-item sees it, by flat address. */
public final class Memory {
    private static final String ATOMIC_ORDER = "the order of atomic operations";

    private final WorkItem item;
    private final Segment stack = new Segment(MemorySpaces.PRIVATE_BASE);
    private final ValueBytes buffer = new ValueBytes();

    /** The shadow of the object that was last located; null unless the run is strict. */
    private @Nullable Shadow shadow;

    Memory(WorkItem item) {
        this.item = item;
    }

    /** The work-item's one buffer, reset. {@link #load(long, long, boolean)} returns the same one. */
    public ValueBytes buffer(long size, boolean undefined) {
        return buffer.reset(size, undefined);
    }

    /** Private memory, until the function returns. */
    public long allocate(String name, long size, long alignment) {
        return stack.allocate(name, size, alignment);
    }

    public int stackMark() {
        return stack.mark();
    }

    public void releaseStack(int mark) {
        stack.release(mark);
    }

    public ValueBytes load(long address, long size, boolean atomic) {
        if (size == 0) {
            return buffer;
        }
        Allocation allocation = locate(address, size, false);
        long offset = address - allocation.base();
        buffer.reset(size, false);
        for (long done = 0; done < size; done += Long.BYTES) {
            int count = (int) Math.min(Long.BYTES, size - done);
            buffer.put(done * Byte.SIZE, count * Byte.SIZE, allocation.storage().load(offset + done, count), false);
        }
        for (long index = 0; shadow != null && index < size; index++) {
            shadow.read(offset + index, item, atomic);
            if (shadow.isUndefined(offset + index)) {
                buffer.markUndefined(index);
            }
        }
        if (atomic && shadow != null && shadow.isContended(offset, item)) {
            item.run().noteDoubt(ATOMIC_ORDER);
        }
        return buffer;
    }

    public void store(long address, long size, ValueBytes bytes, boolean atomic) {
        if (size == 0) {
            return;
        }
        Allocation allocation = locate(address, size, true);
        Storage storage = allocation.storage();
        long offset = address - allocation.base();
        if (atomic && shadow != null && shadow.isContended(offset, item)) {
            item.run().noteDoubt(ATOMIC_ORDER);
        }
        for (long done = 0; done < size; done += Long.BYTES) {
            int count = (int) Math.min(Long.BYTES, size - done);
            long value = bytes.get(done * Byte.SIZE, count * Byte.SIZE);
            long changed = shadow == null ? 0 : storage.load(offset + done, count) ^ value;
            for (int index = 0; shadow != null && index < count; index++) {
                boolean undefined = bytes.isUndefined((done + index) * Byte.SIZE, Byte.SIZE);
                shadow.write(
                        offset + done + index, item, atomic, (changed >>> (index * Byte.SIZE) & 0xFF) != 0, undefined);
            }
            storage.store(offset + done, count, value);
        }
    }

    /** Writes 1 to 8 bytes. */
    public void store(long address, int size, long value, boolean undefined) {
        buffer.reset(size, false).put(0, size * Byte.SIZE, value, undefined);
        store(address, size, buffer, false);
    }

    /**
     * Atomically replaces 1 to 8 bytes by a function of them, and returns the old ones.
     *
     * @param orderMatters whether the outcome depends on the order in which work-items do this
     */
    public long update(long address, int size, boolean orderMatters, LongUnaryOperator function) {
        if (size > Long.BYTES) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no atomics of " + size + " bytes");
        }
        Allocation allocation = locate(address, size, true);
        long offset = address - allocation.base();
        for (int index = 0; shadow != null && index < size; index++) {
            if (shadow.isUndefined(offset + index)) {
                item.run().undefinedBehaviour("an atomic operation reads memory that is undefined");
            }
            if (orderMatters && shadow.isContended(offset + index, item)) {
                item.run().noteDoubt(ATOMIC_ORDER);
            }
            shadow.write(offset + index, item, true, true, false);
        }
        return allocation.storage().update(offset, size, function);
    }

    /** Stores a texel; bit n of {@code undefinedChannels} says that channel n is undefined. */
    public void storeTexel(Image image, int x, int y, int[] texel, int undefinedChannels) {
        Shadow texels = item.run().shadowOf(image.texels());
        if (texels == null || x < 0 || y < 0 || x >= image.width() || y >= image.height()) {
            image.store(x, y, texel);
            return;
        }
        int[] before = new int[Image.CHANNELS];
        image.load(x, y, before);
        image.store(x, y, texel);
        int channels = image.order().channels();
        int size = image.type().size();
        long start = ((long) y * image.width() + x) * channels * size;
        for (int index = 0; index < channels * size; index++) {
            int channel = index / size;
            texels.write(
                    start + index,
                    item,
                    false,
                    before[channel] != texel[channel],
                    (undefinedChannels >> channel & 1) != 0);
        }
    }

    private Allocation locate(long address, long size, boolean writes) {
        Run run = item.run();
        boolean isPrivate = MemorySpaces.isPrivate(address);
        if (!isPrivate && !MemorySpaces.isLocal(address)) {
            Allocation allocation = run.dispatch().memory().find(address, size, writes);
            shadow = allocation.writable() ? run.shadowOf(allocation) : null;
            return allocation;
        }
        Segment.Entry entry = (isPrivate ? stack : item.group().local()).nearest(address);
        entry.allocation().check(address, size, writes);
        shadow = run.isStrict() ? entry.shadow() : null;
        return entry.allocation();
    }
}
