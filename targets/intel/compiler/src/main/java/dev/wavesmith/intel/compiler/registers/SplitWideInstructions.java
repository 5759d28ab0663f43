package dev.wavesmith.intel.compiler.registers;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.isa.XeGpu;
import java.util.ArrayList;
import java.util.List;

/** An operand spans at most two registers, so an instruction with 32 quadwords becomes two with 16. */
public final class SplitWideInstructions implements KernelPass {
    @Override
    public void run(KernelCode code) {
        for (KernelBlock block : code.channels() == XeGpu.CHANNELS ? code.blocks() : List.<KernelBlock>of()) {
            List<KernelInstruction> split = new ArrayList<>(
                    block.instructions().size() + block.instructions().size() / 2);
            for (KernelInstruction instruction : block.instructions()) {
                if (isTooWide(instruction)) {
                    split.add(instruction.half(0));
                    split.add(instruction.half(1));
                } else {
                    split.add(instruction);
                }
            }
            block.setInstructions(split);
        }
    }

    private static boolean isTooWide(KernelInstruction instruction) {
        for (int index = 0; instruction.opcode().isArithmetic() && index <= instruction.sourceCount(); index++) {
            if (instruction.extent(index) > 2 * XeGpu.REGISTER_BYTES) {
                return true;
            }
        }
        return false;
    }
}
