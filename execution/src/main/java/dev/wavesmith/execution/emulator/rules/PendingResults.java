package dev.wavesmith.execution.emulator.rules;

import dev.wavesmith.execution.emulator.state.Registers;
import dev.wavesmith.execution.emulator.state.Wave;
import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import dev.wavesmith.isa.WaitCounter;
import dev.wavesmith.isa.WaitCounts;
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
    private final boolean[] scalarPending = new boolean[Registers.SCALARS];
    private final boolean[] sampled;
    private boolean scalarLoadPending;

    /** The operations of one in-order counter, numbered from 1. */
    private static final class Queue {
        final String counter;
        final int capacity;

        /** For each half of each VGPR, the last operation that writes it. */
        final long[] writer;

        long issued;
        long completed;
        long lastWriter;

        Queue(String counter, int capacity, int vgprs) {
            this.counter = counter;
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
                throw missing("v" + register, use, counter + "(" + (issued - last) + ")");
            }
        }
    }

    PendingResults(Wave wave) {
        this.wave = wave;
        target = wave.target();
        Gpu gpu = target.gpu();
        memory = new Queue("vmcnt", WaitCounter.VM.limit(gpu), wave.vgprCount());
        local = new Queue("lgkmcnt", WaitCounter.LGKM.limit(gpu), wave.vgprCount());
        sampled = new boolean[wave.vgprCount()];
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
        if (local.hasPendingResults()) {
            checkVectors(local, instruction);
        }
    }

    private void checkScalars(int[] registers, String use) {
        for (int register : registers) {
            if (scalarPending[register]) {
                throw missing(Registers.scalarName(register), use, "lgkmcnt(0)");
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
                && data.index() == register;
        return isNarrowData ? instruction.halves : Footprint.BOTH_HALVES;
    }

    /** A load may overwrite the result of an earlier one of its queue, but from gfx10 on samples and loads can overtake. */
    private boolean writesInOrder(Queue queue, Footprint instruction, int register) {
        if (queue == local) {
            return instruction.unit == Unit.LDS;
        }
        return instruction.unit.isVectorMemory()
                && (!target.has(Feature.STORE_COUNTER) || sampled[register] == instruction.opcode.is(Flag.SAMPLES));
    }

    private static Fault missing(String register, String use, String wait) {
        return new Fault(
                Fault.Kind.MISSING_WAIT,
                register + " is " + use + " while a load may still write it; s_waitcnt " + wait + " is missing");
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
        if (hasResult || instruction.opcode.counts(WaitCounter.VM, target, false)) {
            memory.issue(results, instruction.halves);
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
        if (instruction.opcode == GpuOpcode.S_WAITCNT) {
            WaitCounts counts = WaitCounts.unpack(instruction.immediate(), target.gpu());
            memory.waitFor(counts.vm());
            waitForLocal(counts.lgkm());
        } else if (instruction.opcode == GpuOpcode.S_WAITCNT_VMCNT) {
            memory.waitFor(instruction.immediate());
        } else if (instruction.opcode == GpuOpcode.S_WAITCNT_LGKMCNT) {
            waitForLocal(instruction.immediate());
        } else if (instruction.scalarWrites.length > 0 && instruction.opcode.is(Flag.MESSAGE)) {
            issueScalar(instruction);
        }
    }

    private void waitForLocal(int outstanding) {
        local.waitFor(outstanding);
        if (outstanding == 0 && scalarLoadPending) {
            scalarLoadPending = false;
            Arrays.fill(scalarPending, false);
        }
    }
}
