package dev.wavesmith.amdgpu.compiler.peephole;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the comparison of a scalar with zero where the instruction that computed it has left the answer in SCC.
 *
 * <p>Expects the final order of scalar instructions, and SCC dead between blocks.
 */
public final class ReuseScalarConditions implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            List<MachineInstruction> code = block.instructions();
            // SCC tells whether these registers hold anything but zero.
            Registers tested = null;
            for (int index = 0; index < code.size(); index++) {
                MachineInstruction instruction = code.get(index);
                if (tested != null && isAnswered(code, index, tested)) {
                    code.remove(index--);
                } else if (instruction.is(Flag.WRITES_SCC)) {
                    tested = instruction.is(Flag.TESTS_RESULT) ? instruction.registers(0) : null;
                } else if (tested != null && (instruction.isBarrier() || instruction.writes(tested))) {
                    tested = null;
                }
            }
        }
    }

    /** Whether the instruction there compares the registers with zero, and its readers now take SCC as it is. */
    private static boolean isAnswered(List<MachineInstruction> code, int index, Registers tested) {
        MachineInstruction comparison = code.get(index);
        GpuOpcode opcode = comparison.opcode();
        boolean isEquality = opcode == GpuOpcode.S_CMP_EQ_U32 || opcode == GpuOpcode.S_CMP_EQ_U64;
        return (isEquality || opcode == GpuOpcode.S_CMP_LG_U32 || opcode == GpuOpcode.S_CMP_LG_U64)
                && comparison.operand(0).equals(tested)
                && comparison.operand(1).equals(Bits.ZERO)
                && (!isEquality || invertReaders(code.subList(index + 1, code.size())));
    }

    /** Makes all that read the SCC at the start of this code do the opposite, or none. */
    private static boolean invertReaders(List<MachineInstruction> code) {
        List<MachineInstruction> readers = new ArrayList<>();
        for (MachineInstruction instruction : code) {
            if (instruction.is(Flag.READS_SCC)) {
                if (instruction.branchTarget() == null
                        && instruction.opcode() != GpuOpcode.S_CSELECT_B32
                        && instruction.opcode() != GpuOpcode.S_CSELECT_B64) {
                    return false;
                }
                readers.add(instruction);
            } else if (instruction.is(Flag.WRITES_SCC)) {
                break;
            }
        }
        for (MachineInstruction reader : readers) {
            if (reader.branchTarget() != null) {
                reader.setOpcode(SimplifyBranches.opposite(reader.opcode()));
            } else {
                reader.become(reader.opcode(), reader.operand(0), reader.operand(2), reader.operand(1));
            }
        }
        return true;
    }
}
