package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.memory.Allocation;
import org.jspecify.annotations.Nullable;

/**
 * The private memory of a wave's lanes.
 *
 * <p>Hardware interleaves the lanes' dwords in global memory. Here each lane has bytes of its own, and the wave's
 * address serves to check that the prologue set up the scratch descriptor and FLAT_SCRATCH.
 */
public final class Scratch {
    /** The address of the launch's scratch memory. Adding any wave's offset to it carries into the high half. */
    public static final long BASE = 0x7FFE_FFFF_0000L;

    private static final int WAVE_STRIDE = 1 << 25;

    /** Before FLAT_SCRATCH held an address it held an offset into the queue's scratch memory, in units of 256 bytes. */
    private static final int QUEUE_OFFSET = 0x4000;

    private static final int OFFSET_UNIT_BITS = 8;

    private final int size;
    private final int waveOffset;
    private final @Nullable Allocation[] lanes;

    Scratch(int waveNumber, int laneCount, int size) {
        this.size = size;
        waveOffset = (waveNumber + 1) * WAVE_STRIDE;
        lanes = new Allocation[laneCount];
    }

    /** The two user SGPRs from which a prologue computes FLAT_SCRATCH. */
    public static long flatScratchInit(Target target, int size) {
        return target.has(Feature.FLAT_SCRATCH_IS_POINTER) ? BASE : (long) size << Integer.SIZE | QUEUE_OFFSET;
    }

    /** What FLAT_SCRATCH must hold for this wave. */
    public long flatScratch(Target target) {
        long units = ((long) QUEUE_OFFSET + waveOffset) >>> OFFSET_UNIT_BITS;
        return target.has(Feature.FLAT_SCRATCH_IS_POINTER) ? base() : units << Integer.SIZE | size;
    }

    public int size() {
        return size;
    }

    public int waveOffset() {
        return waveOffset;
    }

    public long base() {
        return BASE + waveOffset;
    }

    /** One lane's bytes, from private address 0 on. */
    public Allocation of(int lane) {
        Allocation bytes = lanes[lane];
        if (bytes == null) {
            bytes = WorkGroup.uninitialized("private memory", size);
            lanes[lane] = bytes;
        }
        return bytes;
    }
}
