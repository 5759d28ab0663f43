package dev.wavesmith.intel.compiler.registers;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.RegisterUse;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Removes what selection made in case it was needed. Flags and the accumulator never live past their block. */
public final class RemoveDeadInstructions implements KernelPass {
    @Override
    public void run(KernelCode code) {
        int[] reads = new int[code.registers().size()];
        for (KernelBlock block : code.blocks()) {
            for (KernelInstruction instruction : block.instructions()) {
                count(instruction, reads, 1);
            }
        }
        for (KernelBlock block : code.blocks().reversed()) {
            List<KernelInstruction> kept = new ArrayList<>(block.instructions().size());
            int live = 0;
            for (KernelInstruction instruction : block.instructions().reversed()) {
                int written = RegisterUse.specialWrites(instruction);
                if (isNeeded(instruction, reads) || (written & live) != 0) {
                    kept.add(instruction);
                    live = (overwrites(instruction) ? live & ~written : live) | RegisterUse.specialReads(instruction);
                } else {
                    count(instruction, reads, -1);
                }
            }
            Collections.reverse(kept);
            block.setInstructions(kept);
        }
    }

    private static void count(KernelInstruction instruction, int[] reads, int step) {
        for (int index = 1; index < instruction.operandCount(); index++) {
            if (KernelCode.isVirtual(instruction.operand(index))) {
                reads[instruction.operand(index).number()] += step;
            }
        }
    }

    private static boolean isNeeded(KernelInstruction instruction, int[] reads) {
        XeOperand destination = instruction.destination();
        return instruction.effect() == KernelInstruction.Effect.WRITES
                || instruction.effect() == KernelInstruction.Effect.ORDERS
                || (KernelCode.isVirtual(destination) && reads[destination.number()] > 0);
    }

    /** The second half of a sequence leaves the bits of the first. */
    private static boolean overwrites(KernelInstruction instruction) {
        return (instruction.firstChannel() == 0 || !instruction.writesFlag()) && !instruction.keepsFlagBits();
    }
}
