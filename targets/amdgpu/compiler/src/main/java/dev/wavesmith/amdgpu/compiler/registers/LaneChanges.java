package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;

/** Where a function changes EXEC, which decides in which lanes the spill code for a vector register runs. */
final class LaneChanges {
    private LaneChanges() {}

    /**
     * Whether all vector code of each block runs in the lanes that its graph brings there: EXEC is only restored at the
     * start of a block, and narrowed for the branch at its end.
     */
    static boolean followTheGraph(MachineFunction function) {
        GpuOpcode restore = MaskOpcodes.of(function.target()).move();
        for (MachineBlock block : function.blocks()) {
            MachineInstruction[] code = block.code();
            boolean isAtStart = true;
            for (int index = 0, end = endOfLaneCode(function, block); index < end; index++) {
                MachineInstruction instruction = code[index];
                if (instruction.writesExec() && !(isAtStart && instruction.opcode() == restore)) {
                    return false;
                }
                isAtStart &= !instruction.writesExec() && !isLaneCode(function, instruction);
            }
        }
        return true;
    }

    /** The index before which code runs in all the lanes that leave a block. */
    static int endOfLaneCode(MachineFunction function, MachineBlock block) {
        MachineInstruction[] code = block.code();
        int end = firstBranch(code);
        if (block.laneSuccessors().size() > 1) {
            for (int index = end - 1; index >= 0 && !isLaneCode(function, code[index]); index--) {
                if (code[index].writesExec()) {
                    return code[index].opcode()
                                    == MaskOpcodes.of(function.target()).move()
                            ? end
                            : index;
                }
            }
        }
        return end;
    }

    static int firstBranch(MachineInstruction[] code) {
        int end = code.length;
        while (end > 0 && code[end - 1].is(Flag.TERMINATOR)) {
            end--;
        }
        return end;
    }

    /** Whether it turns on every lane of the wave, also those that wait elsewhere or were never launched. */
    static boolean enablesAll(MachineInstruction instruction) {
        int source = instruction.resultCount();
        return instruction.operandCount() > source
                && instruction.operand(source).equals(Bits.ALL_ONES);
    }

    /** Whether it may run in lanes that wait elsewhere. A register that is filled just for it must then be wave-wide. */
    static boolean reachesWaitingLanes(MachineFunction function, MachineInstruction instruction) {
        return instruction.laneMode().isStrict()
                || (instruction.resultCount() > 0
                        && instruction.operand(0) instanceof Registers result
                        && function.frame().isWaveWide(result.unit()));
    }

    private static boolean isLaneCode(MachineFunction function, MachineInstruction instruction) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers operand
                    && operand.isVector()
                    && !function.frame().isWaveWide(operand.unit())) {
                return true;
            }
        }
        return false;
    }
}
