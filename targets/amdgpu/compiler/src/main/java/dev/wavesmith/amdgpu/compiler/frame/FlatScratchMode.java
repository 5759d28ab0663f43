package dev.wavesmith.amdgpu.compiler.frame;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Function;

/**
 * Fits scratch instructions to the GPUs that use them only when asked to. On those, an address is exactly one register and
 * an offset, where later GPUs also take two registers or none.
 */
final class FlatScratchMode {
    private FlatScratchMode() {}

    static void adapt(MachineFunction function) {
        Function source = function.function();
        boolean isEntry = Convention.isEntry(source);
        if (isEntry
                && function.frame().usesScratch()
                && !(source.isKernel() && Platform.of(source.module()).isHsa())) {
            throw source.error("'" + source.name()
                    + "' needs a stack, which '+enable-flat-scratch' gives only to kernels for amdhsa on "
                    + function.target().gpu());
        }
        for (MachineBlock block : function.blocks()) {
            if (block.has(Unit.SCRATCH)) {
                InstructionList out = new InstructionList(block.instructions().size());
                for (MachineInstruction instruction : block.code()) {
                    add(instruction, out, function.target());
                }
                block.setInstructions(out);
            }
        }
        if (isEntry && function.frame().usesScratch() && Convention.needsZeroBase(function.target())) {
            function.entry()
                    .instructions()
                    .addFirst(new MachineInstruction(GpuOpcode.S_MOV_B32, Convention.FRAME_POINTER, Bits.ZERO));
        }
    }

    private static void add(MachineInstruction instruction, InstructionList out, Target target) {
        if (instruction.unit() != Unit.SCRATCH) {
            out.add(instruction);
            return;
        }
        int baseIndex = instruction.opcode().operandIndex(Slot.BASE);
        Operand base = instruction.operand(baseIndex);
        if (instruction.operand(Slot.ADDRESS) instanceof Registers vector && base != Absent.OFF) {
            // No register is free any more, so the sum is made in place and taken apart again.
            out.add(new MachineInstruction(GpuOpcode.V_ADD_NC_U32, vector, base, vector)
                    .setOrigin(instruction.origin()));
            instruction.setOperand(baseIndex, Absent.OFF);
            out.add(instruction);
            if (!instruction.writes(vector)) {
                out.add(new MachineInstruction(GpuOpcode.V_SUBREV_NC_U32, vector, base, vector)
                        .setOrigin(instruction.origin()));
            }
            return;
        }
        if (base == Absent.OFF && instruction.operand(Slot.ADDRESS) == Absent.OFF && Convention.needsZeroBase(target)) {
            instruction.setOperand(baseIndex, Convention.FRAME_POINTER);
        }
        out.add(instruction);
    }
}
