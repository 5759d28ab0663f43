package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import dev.wavesmith.run.memory.Storage;
import java.util.function.LongUnaryOperator;

/**
 * Where one lane's access goes.
 *
 * @param reach how many bytes from there lie within a buffer descriptor's range. The rest read as zero and take no stores.
 */
record OperandPlace(Allocation allocation, long address, long reach) {
    /** An access that is wholly outside its buffer's range. */
    static final OperandPlace NOWHERE = new OperandPlace(new Allocation("nowhere", 0, new ByteStorage(0), false), 0, 0);

    private static final long GARBAGE = Byte.toUnsignedLong(WaveRegisters.GARBAGE_BYTE);

    OperandPlace(Allocation allocation, long address) {
        this(allocation, address, Long.MAX_VALUE);
    }

    static OperandPlace inGlobalMemory(Wave wave, long address, int size, boolean writes) {
        DeviceMemory memory = wave.dispatch().memory();
        Allocation allocation = memory.nearest(address);
        return new OperandPlace(allocation != null ? allocation : memory.find(address, size, writes), address);
    }

    /**
     * Faults unless so many bytes can be loaded. Compilers widen a load up to its alignment, as from three dwords to four,
     * since that cannot reach another page. So the last aligned block of a load needs only its first byte in bounds.
     */
    OperandPlace checkLoad(int size) {
        int needed = (int) Math.min(size, reach);
        if (needed > 0 && !allocation.contains(address, needed)) {
            long block = Long.lowestOneBit(address | needed);
            if (!allocation.contains(address, needed - block + 1)) {
                allocation.check(address, needed, false);
            }
        }
        return this;
    }

    OperandPlace checkStore(int size) {
        if (reach > 0) {
            allocation.check(address, Math.min(size, reach), true);
        }
        return this;
    }

    OperandPlace checkAlignment(int alignment) {
        if (address % alignment != 0) {
            throw new Fault(
                    Fault.Kind.OUT_OF_BOUNDS,
                    "offset " + (address - allocation.base()) + " of " + allocation.name() + " is not aligned to "
                            + alignment + " bytes, as this access must be");
        }
        return this;
    }

    /** Reads at most a dword, after {@link #checkLoad}. */
    int load(int offset, int size) {
        if (offset + size > reach) {
            return 0;
        }
        Storage storage = allocation.storage();
        long start = address + offset - allocation.base();
        if (storage.contains(start, size)) {
            return (int) storage.load(start, size);
        }
        long value = 0;
        for (long at = start + size - 1; at >= start; at--) {
            value = value << Byte.SIZE | (storage.contains(at, 1) ? storage.load(at, 1) : GARBAGE);
        }
        return (int) value;
    }

    /** Writes at most a dword, after {@link #checkStore}. */
    void store(int offset, int size, int value) {
        if (offset + size <= reach) {
            allocation.storage().store(address + offset - allocation.base(), size, value);
        }
    }

    /** Changes a value atomically, after {@link #checkStore}, and returns the old one. */
    long update(int size, LongUnaryOperator function) {
        return size > reach ? 0 : allocation.storage().update(address - allocation.base(), size, function);
    }
}
