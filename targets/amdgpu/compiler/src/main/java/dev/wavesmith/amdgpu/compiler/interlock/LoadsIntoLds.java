package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Follows the vector loads that write LDS, which no register shows. Those of one {@link AccessIdentity} share a key in the
 * counter of loads, so an LDS access waits only for the latest that it may overlap. Asynchronous loads are waited for only
 * where the program says so, by counting marks.
 */
final class LoadsIntoLds {
    /** Pipelines have a few buffers and a few stages. Past these, the last key stands for all the rest. */
    private static final int IDENTITIES = 16;

    private static final int MARKS = 16;

    private static final int FIRST_IDENTITY = Units.FIRST_VIRTUAL;
    private static final int LATEST_ASYNC = FIRST_IDENTITY + IDENTITIES;
    private static final int LATEST_MARK = LATEST_ASYNC + 1;

    static final int KEYS = IDENTITIES + 1 + MARKS;

    private static final AccessedMemory ANYWHERE = AccessedMemory.in(AmdgpuSpace.LDS, AccessedMemory.Kind.ORDERED);

    private final PendingOperations counter;

    /** By key: one of the loads that have it. */
    private final List<AccessedMemory> loads = new ArrayList<>();

    LoadsIntoLds(PendingOperations counter) {
        this.counter = counter;
    }

    /** A flat access has M0 among its operands on some GPUs, but only as a limit. */
    static boolean isOne(MachineInstruction instruction) {
        return instruction.unit().isVectorMemory()
                && (instruction.get(Field.LDS) != 0 || instruction.is(Flag.READS_M0));
    }

    /** Notes the load that the counter has just issued. */
    void issue(MachineInstruction load) {
        AccessedMemory access = Objects.requireNonNullElse(load.memory(), ANYWHERE);
        counter.claim(access.isAsync() ? LATEST_ASYNC : FIRST_IDENTITY + indexOf(access));
    }

    private int indexOf(AccessedMemory access) {
        for (int index = 0; index < loads.size(); index++) {
            if (index == IDENTITIES - 1 || loads.get(index).identity().equals(access.identity())) {
                return index;
            }
        }
        loads.add(loads.size() == IDENTITIES - 1 ? ANYWHERE : access);
        return loads.size() - 1;
    }

    /** The count to wait for before an instruction. */
    int countFor(MachineInstruction instruction) {
        AccessedMemory access = Objects.requireNonNullElse(instruction.memory(), ANYWHERE);
        boolean reachesLds = instruction.unit() == Unit.LDS
                ? instruction.opcode().accessesMemory()
                : instruction.unit() == Unit.FLAT;
        int count = PendingOperations.NO_WAIT;
        for (int index = 0; reachesLds && access.mayReachLds() && index < loads.size(); index++) {
            if (access.mayOverlapAcrossLanes(loads.get(index))) {
                count = Math.min(count, counter.countFor(FIRST_IDENTITY + index, FIRST_IDENTITY + index + 1));
            }
        }
        return count;
    }

    /** Follows one of the pseudo-instructions about these loads, and returns the count that it waits for. */
    int follow(MachineInstruction pseudo) {
        if (pseudo.opcode() == GpuOpcode.WAIT_LDS_LOADS) {
            return counter.countFor(FIRST_IDENTITY, LATEST_ASYNC);
        } else if (pseudo.opcode() == GpuOpcode.WAIT_ASYNC_MARK) {
            int mark = LATEST_MARK + (int) Math.min(((Bits) pseudo.operand(0)).value(), MARKS - 1);
            return counter.countFor(mark, LATEST_MARK + MARKS);
        }
        for (int mark = LATEST_MARK + MARKS - 1; mark >= LATEST_MARK; mark--) {
            counter.copy(mark - 1, mark);
        }
        return PendingOperations.NO_WAIT;
    }
}
