package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;

/** The operands by which an instruction reaches memory; either register may be {@link Absent#OFF}. */
record MachineAddress(Operand vector, Operand scalar, int offset) {
    /** A flat, global or LDS access here, or one of global memory through the descriptor in {@code scalar}. */
    MachineInstruction access(GpuOpcode opcode, Operand result, Operand data) {
        Operand[] operands = new Operand[opcode.operandCount()];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = switch (opcode.operand(index).slot()) {
                case DST -> result;
                case DATA -> data;
                case ADDRESS -> vector;
                case BASE -> scalar;
                default -> Bits.ZERO;
            };
        }
        MachineInstruction access = new MachineInstruction(opcode, operands).set(Field.OFFSET, offset);
        return opcode.unit() == Unit.BUFFER && vector != OFF ? access.set(Field.ADDR64, 1) : access;
    }
}
