package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.WaitCounter;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import org.jspecify.annotations.Nullable;

/**
 * How many operations of each kind a wait instruction lets stay outstanding, whichever counters the GPU has.
 *
 * @param loads vector loads, with stores and samples where those have no counter of their own
 * @param scalars scalar loads, which only a count of 0 completes
 * @param exports exports, and the reads of attributes
 */
record Wait(int loads, int samples, int stores, int local, int scalars, int rays, int exports) {
    private Wait(int loads, int samples, int stores, int local, int scalars) {
        this(loads, samples, stores, local, scalars, ANY, ANY);
    }

    static final int ANY = Integer.MAX_VALUE;

    private static final int COUNT_MASK = 0x3F;

    /** The wait that an instruction with this constant stands for, or null if it is none. */
    static @Nullable Wait of(GpuOpcode opcode, int bits, Gpu gpu) {
        int upper = bits >> Byte.SIZE & COUNT_MASK;
        return switch (opcode) {
            case S_WAITCNT -> {
                WaitCounts counts = WaitCounts.unpack(bits, gpu);
                yield splitsCounters(gpu)
                        ? new Wait(0, 0, 0, 0, 0, 0, 0)
                        : new Wait(
                                counts.vm(),
                                ANY,
                                ANY,
                                counts.lgkm(),
                                counts.lgkm(),
                                ANY,
                                counts.exp() == WaitCounter.EXP.limit(gpu) ? ANY : counts.exp());
            }
            case S_WAIT_IDLE -> new Wait(0, 0, 0, 0, 0, 0, 0);
            case S_WAIT_BVHCNT -> new Wait(ANY, ANY, ANY, ANY, ANY, bits, ANY);
            case S_WAITCNT_EXPCNT, S_WAIT_EXPCNT -> new Wait(ANY, ANY, ANY, ANY, ANY, ANY, bits);
            case S_WAITCNT_VMCNT, S_WAIT_LOADCNT -> new Wait(bits, ANY, ANY, ANY, ANY);
            case S_WAIT_SAMPLECNT -> new Wait(ANY, bits, ANY, ANY, ANY);
            case S_WAITCNT_VSCNT, S_WAIT_STORECNT -> new Wait(ANY, ANY, bits, ANY, ANY);
            case S_WAITCNT_LGKMCNT -> new Wait(ANY, ANY, ANY, bits, bits);
            case S_WAIT_DSCNT -> new Wait(ANY, ANY, ANY, bits, ANY);
            case S_WAIT_KMCNT -> new Wait(ANY, ANY, ANY, ANY, bits);
            case S_WAIT_LOADCNT_DSCNT -> new Wait(upper, ANY, ANY, bits & COUNT_MASK, ANY);
            case S_WAIT_STORECNT_DSCNT -> new Wait(ANY, ANY, upper, bits & COUNT_MASK, ANY);
            default -> null;
        };
    }

    /** Whether each kind of operation has a counter and a wait of its own, as on gfx12. */
    static boolean splitsCounters(Gpu gpu) {
        return GpuOpcode.S_WAIT_LOADCNT.existsOn(gpu);
    }
}
