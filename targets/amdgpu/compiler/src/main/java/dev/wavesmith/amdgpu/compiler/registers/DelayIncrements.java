package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Moves the instruction that computes a phi's next value below the last use of its present one. A loop that steps a pointer
 * and then loads through the old one would otherwise keep both, and copy one in every round.
 *
 * <p>Expects the copies that selection makes for phis, before coalescing. It looks only at loops of one block.
 */
public final class DelayIncrements implements MachinePass {
    /** Enough for the pointers of a tile, each stepped by two instructions. It keeps the pass linear. */
    private static final int MOST_DELAYED = 64;

    @Override
    public void run(MachineFunction function) {
        Delaying delaying = null;
        for (MachineBlock block : function.blocks()) {
            if (block.waveSuccessors().contains(block)) {
                delaying = delaying == null ? new Delaying(function) : delaying;
                delaying.reorder(block.code());
            }
        }
    }

    /** The state for one function. Each unit has one block that writes it by a phi's copy, so nothing needs clearing. */
    private static final class Delaying {
        // By unit: the one that it is a copy of; the last that it is copied into; the index of its last read.
        private final int[] sources;
        private final int[] destinations;
        private final int[] lastReads;

        private final List<MachineInstruction> delayed = new ArrayList<>();

        Delaying(MachineFunction function) {
            sources = function.tableByUnit();
            destinations = function.tableByUnit();
            lastReads = function.tableByUnit();
        }

        void reorder(MachineInstruction[] code) {
            survey(code);
            int next = 0;
            int until = 0;
            for (int index = 0; index < code.length; index++) {
                MachineInstruction instruction = code[index];
                boolean depends = dependsOnDelayed(instruction);
                int lastOldRead = isMovable(instruction) ? lastReadOfOldValue(instruction) : -1;
                if (isMovable(instruction) && (depends || lastOldRead > index) && delayed.size() < MOST_DELAYED) {
                    delayed.add(instruction);
                    until = Math.max(until, lastOldRead);
                    continue;
                }
                if (depends || index > until || (instruction.isBarrier() && !instruction.is(Flag.ORDERS_MEMORY))) {
                    next = flush(code, next);
                }
                code[next++] = instruction;
            }
            flush(code, next);
        }

        private void survey(MachineInstruction[] code) {
            for (int index = code.length - 1; index >= 0; index--) {
                MachineInstruction instruction = code[index];
                if (instruction.isCopy() && instruction.operand(1) instanceof Registers source) {
                    for (int dword = 0; dword < source.dwords(); dword++) {
                        int copy = instruction.registers(0).unit() + dword;
                        sources[copy] = source.unit() + dword;
                        destinations[source.unit() + dword] = destinations[copy] != 0 ? destinations[copy] : copy;
                    }
                }
            }
            for (int index = 0; index < code.length; index++) {
                for (int operand = code[index].resultCount(); operand < code[index].operandCount(); operand++) {
                    if (code[index].operand(operand) instanceof Registers source) {
                        Arrays.fill(lastReads, source.unit(), source.end(), index);
                    }
                }
            }
        }

        private static boolean isMovable(MachineInstruction instruction) {
            boolean isPlain = instruction.isCopy() || (instruction.unit() == Unit.VALU && !instruction.is(Flag.MATRIX));
            return isPlain
                    && !instruction.isBarrier()
                    && instruction.resultCount() > 0
                    && instruction.operand(0) instanceof Registers result
                    && result.isVirtual();
        }

        /** If the result goes to the phi that a source came from, the last read of that source; or else -1. */
        private int lastReadOfOldValue(MachineInstruction instruction) {
            int carrier = instruction.isCopy()
                    ? 0
                    : destinations[instruction.registers(0).unit()];
            for (int index = instruction.resultCount(); carrier != 0 && index < instruction.operandCount(); index++) {
                if (instruction.operand(index) instanceof Registers source && sources[source.unit()] == carrier) {
                    return lastReads[source.unit()];
                }
            }
            return -1;
        }

        private boolean dependsOnDelayed(MachineInstruction instruction) {
            for (MachineInstruction earlier : delayed) {
                for (int index = 0; index < earlier.operandCount(); index++) {
                    if (earlier.operand(index) instanceof Registers operand
                            && (instruction.writes(operand)
                                    || (index < earlier.resultCount() && instruction.reads(operand)))) {
                        return true;
                    }
                }
            }
            return false;
        }

        private int flush(MachineInstruction[] code, int start) {
            int next = start;
            for (MachineInstruction instruction : delayed) {
                code[next++] = instruction;
            }
            delayed.clear();
            return next;
        }
    }
}
