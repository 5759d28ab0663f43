package dev.wavesmith.amdgpu.select;

import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MachinePass;
import dev.wavesmith.amdgpu.mir.MemoryAccess;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.isa.Flag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Removes the instructions that selection made for values which it then folded into all their users. */
public final class RemoveUnusedInstructions implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        int[] reads = new int[function.unitCount()];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                countReads(instruction, reads, 1);
            }
        }
        for (MachineBlock block : function.blocks().reversed()) {
            List<MachineInstruction> kept = new ArrayList<>(block.instructions().size());
            boolean isSccLive = false;
            for (MachineInstruction instruction : block.instructions().reversed()) {
                if (isNeeded(instruction, reads) || (isSccLive && instruction.is(Flag.WRITES_SCC))) {
                    isSccLive = instruction.is(Flag.READS_SCC) || (isSccLive && !instruction.is(Flag.WRITES_SCC));
                    kept.add(instruction);
                } else {
                    countReads(instruction, reads, -1);
                }
            }
            Collections.reverse(kept);
            block.setInstructions(kept);
        }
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
        MemoryAccess memory = instruction.memory();
        return instruction.isBarrier()
                || instruction.is(Flag.MAY_STORE)
                || (memory != null && memory.kind() == MemoryAccess.Kind.ORDERED);
    }
}
