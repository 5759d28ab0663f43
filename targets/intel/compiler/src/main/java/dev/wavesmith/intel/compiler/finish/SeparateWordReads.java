package dev.wavesmith.intel.compiler.finish;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.List;

/**
 * A pipe does not read a register again that the instruction before had as the same source, and then takes the wrong
 * words from it if the offset differs. Intel's compiler puts an idle instruction between two such products; this does so
 * between any two instructions of the integer pipe.
 */
public final class SeparateWordReads implements KernelPass {
    @Override
    public void run(KernelCode code) {
        XeOperand previous = XeOperand.NULL;
        for (KernelBlock block : code.blocks) {
            List<KernelInstruction> out = new ArrayList<>(block.instructions.size());
            for (KernelInstruction instruction : block.instructions) {
                if (instruction.opcode.isArithmetic()
                        && !instruction.destination.type().isFloat()) {
                    XeOperand words = secondWords(instruction);
                    if (!words.isNull()
                            && !previous.isNull()
                            && words.number() == previous.number()
                            && words.offset() != previous.offset()) {
                        XeOperand nothing = XeOperand.of(ArchitectureRegister.NULL, 0, DataType.UW, 0);
                        out.add(KernelInstruction.unmasked(
                                XeOpcode.ADD, 1, nothing.withStride(1), nothing, XeOperand.immediate(DataType.UW, 0)));
                    }
                    previous = words;
                }
                out.add(instruction);
            }
            block.instructions = out;
        }
    }

    /** The second source, if it is a word for each channel; else null. */
    private static XeOperand secondWords(KernelInstruction instruction) {
        XeOperand second = instruction.sources.length > 1 ? instruction.sources[1] : XeOperand.NULL;
        return second.type().bytes() == Short.BYTES && !second.isScalar() ? second : XeOperand.NULL;
    }
}
