package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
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
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reports a use of a load's result that no wait covers. The emulator completes a load at once; this assumes that it is as
 * late as the counters allow.
 *
 * <p>Vector memory and LDS each return in order, so a count of n completes all but their last n operations. Scalar loads
 * return in any order, and only a count of zero completes them.
 */
final class PendingResults {
    private static final int RAY_CAPACITY = 7;

    private final Wave wave;
    private final Target target;
    private final Queue memory;
    private final Queue local;

    /** The same queue as {@link #memory} unless the counters are split. */
    private final Queue samples;

    private final Queue rays;

    /** The numbers, among the operations of {@link #memory}, of the loads into LDS that may be pending. */
    private final ArrayDeque<Long> transfers = new ArrayDeque<>();

    private final boolean splitsCounters;
    private final boolean[] scalarPending = new boolean[WaveRegisters.SCALARS];
    /** By VGPR: the way that its last load took. */
    private final @Nullable Way[] ways;

    private boolean sccPending;
    private boolean scalarLoadPending;

    /** Loads overtake each other unless they take the same way through the texture unit. */
    private enum Way {
        LOAD,
        SAMPLE,
        RAY,
        UNKNOWN
    }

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
                if ((halves & AccessedRegisters.LOW_HALF) != 0) {
                    writer[2 * register] = issued;
                }
                if ((halves & AccessedRegisters.HIGH_HALF) != 0) {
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
            long low = (halves & AccessedRegisters.LOW_HALF) != 0 ? writer[2 * register] : 0;
            long last = Math.max(low, (halves & AccessedRegisters.HIGH_HALF) != 0 ? writer[2 * register + 1] : 0);
            if (last > completed) {
                throw missing(WaveRegisters.vectorName(register), use, wait.formatted(issued - last));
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
        rays = splitsCounters ? new Queue("s_wait_bvhcnt %d", RAY_CAPACITY, wave.vectorLimit()) : memory;
        ways = new Way[wave.vectorLimit()];
    }

    boolean hasScalarLoadPending() {
        return scalarLoadPending;
    }

    void check(AccessedRegisters instruction) {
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
        if (splitsCounters && rays.hasPendingResults()) {
            checkVectors(rays, instruction);
        }
        if (sccPending && (instruction.opcode.is(Flag.READS_SCC) || instruction.opcode.is(Flag.WRITES_SCC))) {
            throw new Fault(
                    Fault.Kind.MISSING_WAIT,
                    "scc is used while a barrier may still write it; s_wait_kmcnt 0 is missing");
        }
        if (instruction.opcode == GpuOpcode.S_BARRIER
                && !target.gpu().has(Feature.BACK_OFF_BARRIER)
                && (scalarLoadPending || memory.hasPendingResults() || local.hasPendingResults())) {
            throw new Fault(
                    Fault.Kind.MISSING_WAIT,
                    "a load is pending at a barrier, where " + target.gpu() + " could not take its fault");
        }
        if (instruction.loadsIntoLocal()) {
            wave.transferProgress().issue();
        }
        if (local.hasPendingResults()) {
            checkVectors(local, instruction);
        }
    }

    private void checkScalars(int[] registers, String use) {
        for (int register : registers) {
            if (scalarPending[register]) {
                throw missing(
                        WaveRegisters.scalarName(register),
                        use,
                        splitsCounters ? "s_wait_kmcnt 0" : "s_waitcnt lgkmcnt(0)");
            }
        }
    }

    private void checkVectors(Queue queue, AccessedRegisters instruction) {
        for (int register : instruction.vectorReads) {
            queue.check(register, halvesRead(instruction, register), "read");
        }
        for (int register : instruction.vectorWrites) {
            if (!writesInOrder(queue, instruction, register)) {
                queue.check(register, instruction.halves, "overwritten");
            }
        }
    }

    private static int halvesRead(AccessedRegisters instruction, int register) {
        boolean isNarrowData = instruction.halves != AccessedRegisters.BOTH_HALVES
                && instruction.instruction.operand(Slot.DATA) instanceof Register data
                && WaveRegisters.vectorIndex(data) == register;
        return isNarrowData ? instruction.halves : AccessedRegisters.BOTH_HALVES;
    }

    /** A load may overwrite the result of an earlier one of its queue, but from gfx10 on samples and loads can overtake, and on gfx12 any load can. */
    private boolean writesInOrder(Queue queue, AccessedRegisters instruction, int register) {
        if (queue == local) {
            return instruction.unit == Unit.LDS;
        }
        return instruction.unit.isVectorMemory()
                && !splitsCounters
                && (!target.has(Feature.STORE_COUNTER)
                        || (ways[register] == wayOf(instruction) && ways[register] != Way.UNKNOWN));
    }

    /** Where point samples are accelerated, the sampler descriptor decides which way a plain sample takes. */
    private Way wayOf(AccessedRegisters instruction) {
        if (instruction.opcode == GpuOpcode.IMAGE_SAMPLE && target.has(Feature.POINT_SAMPLE_ACCELERATION)) {
            return Way.UNKNOWN;
        }
        return instruction.tracesRay() ? Way.RAY : instruction.usesSampler() ? Way.SAMPLE : Way.LOAD;
    }

    private static Fault missing(String register, String use, String wait) {
        return new Fault(
                Fault.Kind.MISSING_WAIT,
                register + " is " + use + " while a load may still write it; " + wait + " is missing");
    }

    void record(AccessedRegisters instruction) {
        switch (instruction.unit) {
            case VALU -> {}
            case SMEM -> issueScalar(instruction);
            case LDS -> local.issue(instruction.vectorWrites, instruction.halves);
            case FLAT -> issueFlat(instruction);
            case GLOBAL, SCRATCH, BUFFER, IMAGE -> issueMemory(instruction, instruction.vectorWrites);
            default -> recordControl(instruction);
        }
        boolean hasEnded = instruction.opcode == GpuOpcode.S_ENDPGM;
        while (!transfers.isEmpty() && (hasEnded || transfers.getFirst() <= memory.completed)) {
            transfers.removeFirst();
            wave.transferProgress().completeOne();
        }
    }

    private void issueScalar(AccessedRegisters instruction) {
        scalarLoadPending = true;
        for (int register : instruction.scalarWrites) {
            scalarPending[register] = true;
        }
    }

    private void issueMemory(AccessedRegisters instruction, int[] results) {
        boolean hasResult = instruction.vectorWrites.length > 0;
        if (hasResult
                || instruction.loadsIntoLocal()
                || instruction.opcode == GpuOpcode.GLOBAL_INV
                || instruction.opcode.counts(WaitCounter.VM, target, false)) {
            (instruction.tracesRay() ? rays : instruction.usesSampler() ? samples : memory)
                    .issue(results, instruction.halves);
            for (int register : results) {
                ways[register] = wayOf(instruction);
            }
            if (instruction.loadsIntoLocal()) {
                transfers.addLast(memory.issued);
            }
        }
    }

    /** A flat access raises both counters. Before gfx10, the one whose memory it does not reach may fall at any time. */
    private void issueFlat(AccessedRegisters instruction) {
        boolean inOrder = target.has(Feature.STORE_COUNTER);
        boolean reachedOther = wave.flatReachedOther() || !wave.flatReachedLocal();
        if (reachedOther || inOrder) {
            issueMemory(instruction, reachedOther ? instruction.vectorWrites : new int[0]);
        }
        if (wave.flatReachedLocal() || inOrder) {
            local.issue(wave.flatReachedLocal() ? instruction.vectorWrites : new int[0], instruction.halves);
        }
    }

    private void recordControl(AccessedRegisters instruction) {
        Wait wait = instruction.wait;
        if (wait != null) {
            memory.waitFor(wait.loads());
            samples.waitFor(wait.samples());
            rays.waitFor(wait.rays());
            local.waitFor(wait.local());
            sccPending &= wait.scalars() != 0;
            if (wait.scalars() == 0 && scalarLoadPending) {
                scalarLoadPending = false;
                Arrays.fill(scalarPending, false);
            }
        } else if (instruction.opcode == GpuOpcode.S_BARRIER_SIGNAL_ISFIRST
                || instruction.opcode == GpuOpcode.S_BARRIER_WAIT) {
            sccPending = instruction.opcode == GpuOpcode.S_BARRIER_SIGNAL_ISFIRST;
        } else if (instruction.scalarWrites.length > 0 && instruction.unit == Unit.CONTROL) {
            issueScalar(instruction);
        }
    }
}
