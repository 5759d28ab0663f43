package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Registers;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.WaitCounter;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;

/**
 * Reports a use of a load's result that no wait covers. The emulator completes a load at once; this assumes that it is as
 * late as the counters allow.
 *
 * <p>Vector memory and LDS each return in order, so a count of n completes all but their last n operations. Scalar loads
 * return in any order, and only a count of zero completes them.
 */
final class PendingResults {
    private final Wave wave;
    private final Target target;
    private final Queue memory;
    private final Queue local;

    /** The same queue as {@link #memory} unless the counters are split. */
    private final Queue samples;

    private final boolean splitsCounters;
    private final boolean[] scalarPending = new boolean[Registers.SCALARS];
    private final boolean[] sampled;
    private boolean scalarLoadPending;

    /** The operations of one in-order counter, numbered from 1. */
    private static final class Queue {
        final String wait;
        final int capacity;

        /** For each half of each VGPR, the last operation that writes it. */
        final long[] writer;

        long issued;
        long completed;
        long lastWriter;

        Queue(String wait, int capacity, int vgprs) {
            this.wait = wait;
            this.capacity = capacity;
            writer = new long[2 * vgprs];
        }

        void issue(int[] results, int halves) {
            issued++;
            waitFor(capacity); // The wave stalls while the counter is full.
            for (int register : results) {
                lastWriter = issued;
                if ((halves & Footprint.LOW_HALF) != 0) {
                    writer[2 * register] = issued;
                }
                if ((halves & Footprint.HIGH_HALF) != 0) {
                    writer[2 * register + 1] = issued;
                }
            }
        }

        void waitFor(int outstanding) {
            completed = Math.max(completed, issued - outstanding);
        }

        boolean hasPendingResults() {
            return lastWriter > completed;
        }

        void check(int register, int halves, String use) {
            long low = (halves & Footprint.LOW_HALF) != 0 ? writer[2 * register] : 0;
            long last = Math.max(low, (halves & Footprint.HIGH_HALF) != 0 ? writer[2 * register + 1] : 0);
            if (last > completed) {
                throw missing(Registers.vectorName(register), use, wait.formatted(issued - last));
            }
        }
    }

    PendingResults(Wave wave) {
        this.wave = wave;
        target = wave.target();
        Gpu gpu = target.gpu();
        splitsCounters = Wait.splitsCounters(gpu);
        memory = new Queue(
                splitsCounters ? "s_wait_loadcnt %d" : "s_waitcnt vmcnt(%d)",
                WaitCounter.VM.limit(gpu),
                wave.vectorLimit());
        samples = splitsCounters ? new Queue("s_wait_samplecnt %d", memory.capacity, wave.vectorLimit()) : memory;
        local = new Queue(
                splitsCounters ? "s_wait_dscnt %d" : "s_waitcnt lgkmcnt(%d)",
                WaitCounter.LGKM.limit(gpu),
                wave.vectorLimit());
        sampled = new boolean[wave.vectorLimit()];
    }

    boolean hasScalarLoadPending() {
        return scalarLoadPending;
    }

    void check(Footprint instruction) {
        if (scalarLoadPending) {
            checkScalars(instruction.scalarReads, "read");
            checkScalars(instruction.scalarWrites, "overwritten");
        }
        if (memory.hasPendingResults()) {
            checkVectors(memory, instruction);
        }
        if (splitsCounters && samples.hasPendingResults()) {
            checkVectors(samples, instruction);
        }
        if (local.hasPendingResults()) {
            checkVectors(local, instruction);
        }
    }

    private void checkScalars(int[] registers, String use) {
        for (int register : registers) {
            if (scalarPending[register]) {
                throw missing(
                        Registers.scalarName(register),
                        use,
                        splitsCounters ? "s_wait_kmcnt 0" : "s_waitcnt lgkmcnt(0)");
            }
        }
    }

    private void checkVectors(Queue queue, Footprint instruction) {
        for (int register : instruction.vectorReads) {
            queue.check(register, halvesRead(instruction, register), "read");
        }
        for (int register : instruction.vectorWrites) {
            if (!writesInOrder(queue, instruction, register)) {
                queue.check(register, instruction.halves, "overwritten");
            }
        }
    }

    private static int halvesRead(Footprint instruction, int register) {
        boolean isNarrowData = instruction.halves != Footprint.BOTH_HALVES
                && instruction.instruction.operand(Slot.DATA) instanceof Register data
                && Registers.vectorIndex(data) == register;
        return isNarrowData ? instruction.halves : Footprint.BOTH_HALVES;
    }

    /** A load may overwrite the result of an earlier one of its queue, but from gfx10 on samples and loads can overtake, and on gfx12 any load can. */
    private boolean writesInOrder(Queue queue, Footprint instruction, int register) {
        if (queue == local) {
            return instruction.unit == Unit.LDS;
        }
        return instruction.unit.isVectorMemory()
                && !splitsCounters
                && (!target.has(Feature.STORE_COUNTER) || sampled[register] == instruction.opcode.is(Flag.SAMPLES));
    }

    private static Fault missing(String register, String use, String wait) {
        return new Fault(
                Fault.Kind.MISSING_WAIT,
                register + " is " + use + " while a load may still write it; " + wait + " is missing");
    }

    void record(Footprint instruction) {
        switch (instruction.unit) {
            case VALU -> {}
            case SMEM -> issueScalar(instruction);
            case LDS -> local.issue(instruction.vectorWrites, instruction.halves);
            case FLAT -> issueFlat(instruction);
            case GLOBAL, SCRATCH, BUFFER, IMAGE -> issueMemory(instruction, instruction.vectorWrites);
            default -> recordControl(instruction);
        }
    }

    private void issueScalar(Footprint instruction) {
        scalarLoadPending = true;
        for (int register : instruction.scalarWrites) {
            scalarPending[register] = true;
        }
    }

    private void issueMemory(Footprint instruction, int[] results) {
        boolean hasResult = instruction.vectorWrites.length > 0;
        if (hasResult
                || instruction.opcode == GpuOpcode.GLOBAL_INV
                || instruction.opcode.counts(WaitCounter.VM, target, false)) {
            (instruction.opcode.is(Flag.SAMPLES) ? samples : memory).issue(results, instruction.halves);
            for (int register : results) {
                sampled[register] = instruction.opcode.is(Flag.SAMPLES);
            }
        }
    }

    /** A flat access raises both counters. Before gfx10, the one whose memory it does not reach may fall at any time. */
    private void issueFlat(Footprint instruction) {
        boolean inOrder = target.has(Feature.STORE_COUNTER);
        boolean reachedOther = wave.flatReachedOther() || !wave.flatReachedLocal();
        if (reachedOther || inOrder) {
            issueMemory(instruction, reachedOther ? instruction.vectorWrites : new int[0]);
        }
        if (wave.flatReachedLocal() || inOrder) {
            local.issue(wave.flatReachedLocal() ? instruction.vectorWrites : new int[0], instruction.halves);
        }
    }

    private void recordControl(Footprint instruction) {
        Wait wait = instruction.wait;
        if (wait != null) {
            memory.waitFor(wait.loads());
            samples.waitFor(wait.samples());
            local.waitFor(wait.local());
            if (wait.scalars() == 0 && scalarLoadPending) {
                scalarLoadPending = false;
                Arrays.fill(scalarPending, false);
            }
        } else if (instruction.scalarWrites.length > 0 && instruction.opcode.is(Flag.MESSAGE)) {
            issueScalar(instruction);
        }
    }
}
