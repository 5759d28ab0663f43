package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import java.util.ArrayList;
import java.util.List;

/** A function's code as it was before spilling, to which each new attempt goes back. */
final class UnspilledCode {
    private final MachineFunction function;
    private final List<List<MachineInstruction>> blocks = new ArrayList<>();
    private final List<Operand> operands = new ArrayList<>();
    private final int frameSize;

    UnspilledCode(MachineFunction function) {
        this.function = function;
        frameSize = function.frame().size();
        for (MachineBlock block : function.blocks()) {
            blocks.add(List.copyOf(block.instructions()));
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    operands.add(instruction.operand(index));
                }
            }
        }
    }

    void restore() {
        int next = 0;
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(0);
            code.addAll(0, blocks.get(block.index()));
            for (MachineInstruction instruction : code) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    instruction.setOperand(index, operands.get(next++));
                }
            }
            block.setInstructions(code);
        }
        function.frame().forgetSpills(frameSize);
        function.forgetLiveness();
    }
}
