package dev.wavesmith.run.memory;

import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The global address space of one run.
 *
 * <p>Every allocation has a slot of 32 GiB to itself, so a stray access faults instead of reaching a neighbour, and an
 * address depends only on the order of allocation. An allocation starts just below a multiple of 4 GiB, which exposes
 * address arithmetic that drops a carry. Allocate before the run starts: only accesses are safe across threads.
 */
public final class DeviceMemory {
    /** The high half of a flat address that points into local memory. */
    public static final int LOCAL_APERTURE = 0x1_0000;

    /** The high half of a flat address that points into private memory. */
    public static final int PRIVATE_APERTURE = 0x2_0000;

    private static final int ADDRESS_BITS = 47;
    private static final int SLOT_BITS = 35;
    private static final int DEFAULT_ALIGNMENT = 256;

    private final List<Allocation> allocations = new ArrayList<>();

    /** Adds writable memory, aligned to 256 bytes, and returns its address. */
    public long allocate(String name, Storage storage) {
        return allocate(name, storage, DEFAULT_ALIGNMENT, true);
    }

    /** Adds memory and returns its address. The alignment is a power of two. */
    public long allocate(String name, Storage storage, int alignment, boolean writable) {
        long slot = allocations.size() + 1L;
        if (slot == 1L << (ADDRESS_BITS - SLOT_BITS)) {
            throw new Fault(Fault.Kind.LIMIT, "more than " + allocations.size() + " allocations");
        }
        long base = (slot << SLOT_BITS) + (1L << (SLOT_BITS - 1)) - Math.max(alignment, DEFAULT_ALIGNMENT);
        allocations.add(new Allocation(name, base, storage, writable));
        return base;
    }

    /** The allocation whose slot holds the address, which may still be outside its bounds. */
    public @Nullable Allocation nearest(long address) {
        long index = (address >>> SLOT_BITS) - 1;
        return index >= 0 && index < allocations.size() ? allocations.get((int) index) : null;
    }

    /** The allocation that allows this access. */
    public Allocation find(long address, long size, boolean writes) {
        Allocation allocation = nearest(address);
        if (allocation == null) {
            throw Allocation.refusal(
                    size, writes, " at 0x" + Long.toHexString(address) + ", where nothing is allocated");
        }
        allocation.check(address, size, writes);
        return allocation;
    }

    /** Reads 1 to 8 bytes, zero-extended. */
    public long load(long address, int size) {
        Allocation allocation = find(address, size, false);
        return allocation.storage().load(address - allocation.base(), size);
    }

    /** Writes the low 1 to 8 bytes of a value. */
    public void store(long address, int size, long value) {
        Allocation allocation = find(address, size, true);
        allocation.storage().store(address - allocation.base(), size, value);
    }

    /** Atomically replaces a value by a function of it, and returns the old one. */
    public long update(long address, int size, LongUnaryOperator function) {
        Allocation allocation = find(address, size, true);
        return allocation.storage().update(address - allocation.base(), size, function);
    }
}
