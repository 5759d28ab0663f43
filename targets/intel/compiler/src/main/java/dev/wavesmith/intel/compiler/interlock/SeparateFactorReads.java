package dev.wavesmith.intel.compiler.interlock;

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
 * The integer pipe does not read a register again that the instruction before had as its second source. The multiplier
 * then gets the wrong bits if that one took other elements of it; and {@code mach} does if that one was no product. An
 * idle instruction between the two makes the pipe forget (Wa_18035690555).
 */
public final class SeparateFactorReads implements KernelPass {
    @Override
    public void run(KernelCode code) {
        KernelInstruction previous = null;
        for (KernelBlock block : code.blocks()) {
            List<KernelInstruction> out = new ArrayList<>(block.instructions().size());
            for (KernelInstruction instruction : block.instructions()) {
                if (instruction.opcode().isArithmetic()
                        && !instruction.destination().type().isFloat()) {
                    if (previous != null && conflict(previous, instruction)) {
                        XeOperand nothing = XeOperand.of(ArchitectureRegister.NULL, 0, DataType.UW, 0);
                        out.add(KernelInstruction.unmasked(
                                XeOpcode.ADD, 1, nothing.withStride(1), nothing, XeOperand.immediate(DataType.UW, 0)));
                    }
                    previous = instruction;
                }
                out.add(instruction);
            }
            block.setInstructions(out);
        }
    }

    private static boolean conflict(KernelInstruction first, KernelInstruction second) {
        if (!hasSecondRegister(first)
                || !hasSecondRegister(second)
                || second.source(1).isScalar()) {
            return false;
        }
        XeOperand earlier = first.source(1);
        XeOperand later = second.source(1);
        boolean overlap = earlier.number() <= later.number() + second.lastRegister(2)
                && later.number() <= earlier.number() + first.lastRegister(2);
        return overlap
                && switch (second.opcode()) {
                    case MACH -> first.opcode() != XeOpcode.MUL;
                    case MUL -> first.opcode() == XeOpcode.MUL && !earlier.equals(later);
                    default -> false;
                };
    }

    private static boolean hasSecondRegister(KernelInstruction instruction) {
        return instruction.sourceCount() > 1 && instruction.source(1).file() == XeOperand.File.GENERAL;
    }
}
