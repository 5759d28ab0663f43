package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.WaitCounter;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Follows the counter of exports. An export reads its VGPRs and EXEC when its turn comes, a store on gfx6 reads its data
 * late too, and from gfx11 on a read of an attribute delivers its VGPR under the same counter.
 */
final class PendingExports {
    private final Target target;
    private final BitSet exported = new BitSet();

    /** Stores and reads of attributes finish in order. By VGPR: the number of the last that holds it. */
    private final long[] holder = new long[WaveRegisters.VECTORS];

    private long issued;
    private long completed;
    private boolean isExporting;

    PendingExports(Target target) {
        this.target = target;
    }

    void issue(AccessedRegisters instruction) {
        if (instruction.wait != null) {
            waitFor(instruction.wait.exports());
        } else if (isExporting || issued > completed) {
            if (instruction.unit == Unit.VALU
                    && instruction.opcode.name().startsWith("V_INTERP")
                    && target.has(Feature.HAZARD_LDS_DIRECT)) {
                int count = instruction.instruction.get(Field.WAIT_EXP);
                waitFor(count == WaitCounter.EXP.limit(target.gpu()) ? Wait.ANY : count);
            }
            check(instruction);
        }
        record(instruction);
        waitFor(WaitCounter.EXP.limit(target.gpu())); // The wave stalls while the counter is full.
    }

    private void waitFor(int outstanding) {
        completed = Math.max(completed, issued - outstanding);
        if (outstanding == 0) {
            exported.clear();
            isExporting = false;
        }
    }

    private void check(AccessedRegisters instruction) {
        if (isExporting && instruction.writesExec) {
            throw missing("exec is overwritten while an export may still read it");
        }
        for (int register : instruction.vectorWrites) {
            if (exported.get(register) || (holder[register] > completed && instruction.unit != Unit.LDS_DIRECT)) {
                throw missing(WaveRegisters.vectorName(register) + " is overwritten while it may still be in use");
            }
        }
        for (int register : instruction.vectorReads) {
            if (holder[register] > completed && target.has(Feature.HAZARD_LDS_DIRECT)) {
                throw missing(WaveRegisters.vectorName(register) + " is read before its attribute has arrived");
            }
        }
    }

    private void record(AccessedRegisters instruction) {
        if (instruction.unit == Unit.EXPORT) {
            isExporting = true;
            for (int register : instruction.vectorReads) {
                exported.set(register);
            }
        } else if (instruction.unit == Unit.LDS_DIRECT) {
            holder[instruction.vectorWrites[0]] = ++issued;
        } else if (target.has(Feature.STORES_COUNT_AS_EXPORTS)
                && instruction.unit.isVectorMemory()
                && instruction.instruction.operand(Slot.DATA) instanceof Register data) {
            Arrays.fill(holder, data.index(), data.end(), ++issued);
        }
    }

    private static Fault missing(String problem) {
        return new Fault(Fault.Kind.MISSING_WAIT, problem + "; a wait for expcnt is missing");
    }
}
