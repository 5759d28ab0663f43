package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;

/** The operand of {@code s_waitcnt_depctr}, as a set of the ALU results that it waits for. */
public final class AluWait {
    // The field of each counter. A wait has zeros there, and ones everywhere else.
    public static final int VECTOR_RESULTS = 0xf000;
    public static final int SGPRS_FROM_VALU = 0x0e00;
    public static final int MEMORY_SOURCES = 0x001c;
    public static final int VCC_FROM_VALU = 0x0002;
    public static final int SGPRS_FROM_SALU = 0x0001;

    private static final int ALL_FIELDS = 0xffff;

    private AluWait() {}

    public static int operand(int results) {
        return ALL_FIELDS & ~results;
    }

    static MachineInstruction of(int results) {
        return new MachineInstruction(GpuOpcode.S_WAITCNT_DEPCTR, Bits.of(operand(results)));
    }

    /** Whether the instruction is a wait for these results. */
    static boolean waitsFor(int results, MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.S_WAITCNT_DEPCTR
                && instruction.operand(0) instanceof Bits operand
                && (operand.value() & results) == 0;
    }
}
