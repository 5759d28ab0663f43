package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;

/**
 * Estimates when the LDS accesses of a block finish, so that one wait can also cover those that are long done. That saves
 * the later waits for them, each of which would take an issue slot.
 */
final class LdsArrivals {
    /** More than any counter holds. */
    private static final int HISTORY = 64;

    /** Other waves use LDS too, so an access counts as done only after this many times its latency. */
    private static final int MARGIN = 2;

    private final MachineModel model;
    private final int[] arrivals = new int[HISTORY];
    private int accesses;
    private int clock;

    /** Whether the matrix unit has just been started. Slots are free then, so there is no reason to risk a stall. */
    private boolean isInShadow;

    LdsArrivals(Target target) {
        model = new MachineModel(target);
    }

    /** Starts a block. What is pending then may just have been issued. */
    void reset() {
        accesses = 0;
        clock = 0;
    }

    /** Notes any instruction that has been placed. */
    void issue(MachineInstruction instruction) {
        if (instruction.unit() == Unit.LDS) {
            int dwords = instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers result
                    ? result.dwords()
                    : 1;
            int alone = clock + MARGIN * model.latency(LatencyClass.LDS);
            int arrival = Math.max(alone, arrivalOf(0) + model.memorySlots(dwords));
            arrivals[accesses++ % HISTORY] = arrival;
        }
        isInShadow = instruction.is(Flag.MATRIX) && model.hasMatrixUnit();
        if (accesses > 0) {
            clock += instruction.is(Flag.MATRIX) ? model.matrixSlots(instruction.opcode(), instruction.fields()) : 1;
        }
    }

    /** The lowest count, from {@code needed} down, that should stall no longer than that does. */
    int lower(int needed) {
        int count = needed;
        while (!isInShadow && count > 0 && count <= accesses && arrivalOf(count - 1) <= clock) {
            count--;
        }
        return count;
    }

    private int arrivalOf(int accessesSince) {
        return accessesSince < accesses ? arrivals[(accesses - 1 - accessesSince) % HISTORY] : 0;
    }
}
