package dev.wavesmith.amdgpu.compiler.frame;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;

/** Makes the loads and stores of private memory, as buffer or as scratch instructions. */
public final class ScratchAccess {
    private ScratchAccess() {}

    /** The most bytes that one instruction moves. Through a descriptor, the lanes' memory is interleaved by dwords. */
    public static int widestBytes(Target target) {
        return Convention.usesScratchDescriptor(target) ? Integer.BYTES : 4 * Integer.BYTES;
    }

    public static MemoryOpcodes opcodes(Target target) {
        return Convention.usesScratchDescriptor(target) ? MemoryOpcodes.BUFFER : MemoryOpcodes.SCRATCH;
    }

    /**
     * Never a negative offset: gfx9 faults on one after a scalar address, and gfx103x goes wrong on one after a vector
     * address unless it is a multiple of 4.
     */
    public static boolean fits(long offset, Target target) {
        return offset >= 0 && MemoryOffsets.fits(opcodes(target).store(Integer.BYTES), offset, target);
    }

    /**
     * An access at the sum of a VGPR, a stack register and an offset that {@linkplain #fits fits}. Either register may
     * be {@link Absent#OFF}.
     */
    public static MachineInstruction of(GpuOpcode opcode, Registers data, Operand vector, Operand base, int offset) {
        MachineInstruction access;
        if (opcode.unit() == Unit.BUFFER) {
            access = new MachineInstruction(
                    opcode, data, vector, Convention.SCRATCH_DESCRIPTOR, base == OFF ? Bits.ZERO : base);
            access.set(Field.OFFEN, vector == OFF ? 0 : 1);
        } else if (opcode.resultCount() == 0) {
            access = new MachineInstruction(opcode, vector, data, base);
        } else {
            access = new MachineInstruction(opcode, data, vector, base);
        }
        return access.set(Field.OFFSET, offset);
    }

    /** Saves or restores a spill slot. */
    public static MachineInstruction spill(
            boolean stores, Registers data, Operand vector, Operand base, int offset, Target target) {
        int bytes = data.dwords() * Integer.BYTES;
        GpuOpcode opcode =
                stores ? opcodes(target).store(bytes) : opcodes(target).load(bytes, false);
        return of(opcode, data, vector, base, offset);
    }

    public static List<MachineInstruction> moveDescriptor(Registers to, Registers from) {
        return List.of(
                new MachineInstruction(GpuOpcode.S_MOV_B64, to.part(0, 2), from.part(0, 2)),
                new MachineInstruction(GpuOpcode.S_MOV_B64, to.part(2, 2), from.part(2, 2)));
    }
}
