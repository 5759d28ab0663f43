package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;

/** Removes the instructions that selection made for values which it then folded into all their users. */
public final class RemoveUnusedInstructions implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        int[] reads = function.tableByUnit();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                countReads(instruction, reads, 1);
            }
        }
        for (int index = function.blocks().size() - 1; index >= 0; index--) {
            removeFrom(function.blocks().get(index), reads);
        }
    }

    private static void removeFrom(MachineBlock block, int[] reads) {
        MachineInstruction[] code = block.code();
        int firstKept = code.length;
        boolean isSccLive = false;
        for (int index = code.length - 1; index >= 0; index--) {
            MachineInstruction instruction = code[index];
            if (isNeeded(instruction, reads) || (isSccLive && instruction.is(Flag.WRITES_SCC))) {
                isSccLive = instruction.is(Flag.READS_SCC) || (isSccLive && !instruction.is(Flag.WRITES_SCC));
                code[--firstKept] = instruction;
            } else {
                countReads(instruction, reads, -1);
            }
        }
        block.instructions().removeRange(0, firstKept);
    }

    private static void countReads(MachineInstruction instruction, int[] reads, int change) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    reads[unit] += change;
                }
            }
        }
    }

    private static boolean isNeeded(MachineInstruction instruction, int[] reads) {
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (instruction.operand(index) instanceof Registers result) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    if (reads[unit] > 0 || !result.isVirtual()) {
                        return true;
                    }
                }
            }
        }
        AccessedMemory memory = instruction.memory();
        return instruction.isBarrier()
                || instruction.is(Flag.MAY_STORE)
                || (memory != null && memory.kind() == AccessedMemory.Kind.ORDERED);
    }
}
