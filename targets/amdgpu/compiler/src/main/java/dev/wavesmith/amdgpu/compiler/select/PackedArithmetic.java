package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.lower.PackedOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import java.util.Arrays;

/** Selects the operations on two 16-bit lanes at once that {@link PackedOpcodes} has an instruction for. */
final class PackedArithmetic extends Selector {
    private static final int SECOND_SOURCE = 0b10;

    PackedArithmetic(Selection selection) {
        super(selection);
    }

    /** Returns whether the instruction was one of them. */
    boolean select(Instruction instruction) {
        GpuOpcode opcode = instruction.type().lanes() == 2 ? PackedOpcodes.of(instruction, target) : null;
        if (opcode == null) {
            return false;
        }
        Operand[] sources = new Operand[opcode.operands().size() - 1];
        // A shift takes its amount first.
        Arrays.setAll(
                sources,
                index -> values.get(instruction.operand(instruction.opcode().isShift() ? 1 - index : index)));
        MachineInstruction operation = builder.prepare(opcode, sources);
        if (instruction.is(Opcode.FSUB)) {
            operation.set(Field.NEG, SECOND_SOURCE).set(Field.NEG_HI, SECOND_SOURCE);
        }
        values.define(instruction, builder.add(operation).operand(0));
        return true;
    }
}
