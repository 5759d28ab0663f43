package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;

/** The requests of {@code llvm.amdgcn.sched.barrier} and its kin, whose masks name kinds of instruction. */
final class ScheduleHints {
    // The bits of a mask, as LLVM defines them.
    static final int ALU = 1;
    static final int VALU = 1 << 1;
    static final int SALU = 1 << 2;
    static final int MATRIX = 1 << 3;
    static final int MEMORY = 1 << 4;
    static final int MEMORY_READ = 1 << 5;
    static final int MEMORY_WRITE = 1 << 6;
    static final int LDS = 1 << 7;
    static final int LDS_READ = 1 << 8;
    static final int LDS_WRITE = 1 << 9;
    static final int TRANSCENDENTAL = 1 << 10;

    /** The kind of what no mask names, such as a scalar load. */
    static final int OTHER = 1 << 11;

    static final int KINDS = 12;

    private static final int ALU_KINDS = VALU | SALU | MATRIX | TRANSCENDENTAL;
    private static final int MEMORY_KINDS = MEMORY_READ | MEMORY_WRITE;
    private static final int LDS_KINDS = LDS_READ | LDS_WRITE;
    static final int ALL_KINDS = ALU_KINDS | MEMORY_KINDS | LDS_KINDS | OTHER;

    private ScheduleHints() {}

    /** Whether it is a barrier to some kinds only, or a request for groups. */
    static boolean letsSomePass(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.SCHEDULE_BARRIER
                ? argument(instruction, 0) != 0
                : asksForGroups(instruction);
    }

    static boolean asksForGroups(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.SCHEDULE_GROUP || instruction.opcode() == GpuOpcode.SCHEDULE_STRATEGY;
    }

    static int argument(MachineInstruction hint, int index) {
        return (int) ((Bits) hint.operand(index)).value();
    }

    /** The kinds that a mask names, with each of its collective bits spelled out. */
    static int kindsIn(int mask) {
        return (mask & ALL_KINDS)
                | ((mask & ALU) != 0 ? ALU_KINDS : 0)
                | ((mask & MEMORY) != 0 ? MEMORY_KINDS : 0)
                | ((mask & LDS) != 0 ? LDS_KINDS : 0);
    }

    /** The one bit that names an instruction's kind. */
    static int kindOf(MachineInstruction instruction) {
        Unit unit = instruction.unit();
        if (instruction.isCopy()) {
            return instruction.registers(0).isVector() ? VALU : SALU;
        } else if (unit == Unit.VALU) {
            return instruction.is(Flag.MATRIX) ? MATRIX : instruction.is(Flag.TRANSCENDENTAL) ? TRANSCENDENTAL : VALU;
        } else if (unit == Unit.LDS) {
            return instruction.is(Flag.MAY_STORE) ? LDS_WRITE : LDS_READ;
        } else if (unit.isVectorMemory() && instruction.opcode().accessesMemory()) {
            return instruction.is(Flag.MAY_LOAD) ? MEMORY_READ : MEMORY_WRITE;
        }
        return unit == Unit.SALU ? SALU : OTHER;
    }
}
