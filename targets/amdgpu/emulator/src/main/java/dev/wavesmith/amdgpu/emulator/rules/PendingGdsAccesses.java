package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;

/** A GDS access reads its VGPRs and EXEC when its turn comes, and one that is ordered across waves must be alone. */
final class PendingGdsAccesses {
    /** By VGPR: the number of the last access that reads it. They read in order. */
    private final long[] reader = new long[WaveRegisters.VECTORS];

    private long issued;
    private long read;

    // These count the LDS accesses too, which finish in one order with the others.
    private long operations;
    private long completed;
    private long last;
    private boolean isLastOrdered;

    void issue(AccessedRegisters instruction) {
        Wait wait = instruction.wait;
        if (wait != null) {
            completed = Math.max(completed, operations - wait.local());
            read = last <= completed ? issued : Math.max(read, issued - wait.exports());
        } else if (read < issued) {
            checkWrites(instruction);
        }
        operations += instruction.unit == Unit.LDS ? 1 : 0;
        if (instruction.accessesGds()) {
            record(instruction);
        }
    }

    private void checkWrites(AccessedRegisters instruction) {
        if (instruction.writesExec) {
            throw overwritten("exec");
        }
        for (int register : instruction.vectorWrites) {
            if (reader[register] > read) {
                throw overwritten(WaveRegisters.vectorName(register));
            }
        }
    }

    private void record(AccessedRegisters access) {
        boolean isOrdered = access.opcode.is(Flag.ORDERED_ACROSS_WAVES);
        if (last > completed && (isOrdered || isLastOrdered)) {
            throw new Fault(
                    Fault.Kind.MISSING_WAIT,
                    "an ordered GDS operation does not run alone; s_waitcnt lgkmcnt(0) is missing");
        }
        last = operations;
        isLastOrdered = isOrdered;
        issued++;
        for (int register : access.vectorReads) {
            reader[register] = issued;
        }
    }

    private static Fault overwritten(String register) {
        return new Fault(
                Fault.Kind.MISSING_WAIT,
                register + " is overwritten while a GDS access may still read it; a wait for expcnt is missing");
    }
}
