package dev.wavesmith.amdgpu.analysis;

import dev.wavesmith.amdgpu.mir.Bank;
import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.amdgpu.mir.Units;

/**
 * The virtual units that are live at the end of each block: SGPRs along the wave's graph, VGPRs along a lane's.
 *
 * <p>Walks back from each use to the writes that reach it, so the cost is the size of the answer.
 */
public final class Liveness {
    private final MachineFunction function;
    private final IntLists liveOut;
    private final IntLists readingBlocks;
    private final IntLists writingBlocks;

    public Liveness(MachineFunction function) {
        this.function = function;
        int blocks = function.blocks().size();
        liveOut = new IntLists(blocks);
        readingBlocks = new IntLists(blocks > 1 ? function.unitCount() : 0);
        writingBlocks = new IntLists(blocks > 1 ? function.unitCount() : 0);
        if (blocks > 1) {
            for (MachineBlock block : function.blocks()) {
                survey(block);
            }
            propagate(predecessors(Bank.SGPR), predecessors(Bank.VGPR));
        }
    }

    /** By block index. */
    public IntLists liveOut() {
        return liveOut;
    }

    /** Notes which units the block writes, and which it reads before it has written them. */
    private void survey(MachineBlock block) {
        for (MachineInstruction instruction : block.instructions()) {
            for (int index = instruction.operandCount() - 1; index >= 0; index--) {
                if (instruction.operand(index) instanceof Registers registers && registers.isVirtual()) {
                    IntLists lists = index < instruction.resultCount() ? writingBlocks : readingBlocks;
                    for (int unit = registers.unit(); unit < registers.end(); unit++) {
                        if (!endsWith(writingBlocks, unit, block) && !endsWith(lists, unit, block)) {
                            lists.add(unit, block.index());
                        }
                    }
                }
            }
        }
    }

    private static boolean endsWith(IntLists lists, int unit, MachineBlock block) {
        return lists.first(unit) != IntLists.END && lists.element(lists.first(unit)) == block.index();
    }

    private IntLists predecessors(Bank bank) {
        IntLists predecessors = new IntLists(function.blocks().size());
        for (MachineBlock block : function.blocks()) {
            for (MachineBlock successor : block.successors(bank)) {
                predecessors.add(successor.index(), block.index());
            }
        }
        return predecessors;
    }

    private void propagate(IntLists wavePredecessors, IntLists lanePredecessors) {
        int blocks = function.blocks().size();
        // By block: the last unit for which the walk need not go on above it, and the last found live at its end.
        int[] stopsAt = new int[blocks];
        int[] isLiveOut = new int[blocks];
        int[] pending = new int[blocks];
        for (int unit = Units.FIRST_VIRTUAL; unit < function.unitCount(); unit++) {
            if (readingBlocks.first(unit) == IntLists.END) {
                continue;
            }
            int count = 0;
            for (int link = readingBlocks.first(unit); link != IntLists.END; link = readingBlocks.next(link)) {
                pending[count++] = readingBlocks.element(link);
                stopsAt[readingBlocks.element(link)] = unit;
            }
            for (int link = writingBlocks.first(unit); link != IntLists.END; link = writingBlocks.next(link)) {
                stopsAt[writingBlocks.element(link)] = unit;
            }
            IntLists predecessors = function.bank(unit) == Bank.SGPR ? wavePredecessors : lanePredecessors;
            while (count > 0) {
                for (int link = predecessors.first(pending[--count]);
                        link != IntLists.END;
                        link = predecessors.next(link)) {
                    int block = predecessors.element(link);
                    if (isLiveOut[block] != unit) {
                        isLiveOut[block] = unit;
                        liveOut.add(block, unit);
                    }
                    if (stopsAt[block] != unit) {
                        stopsAt[block] = unit;
                        pending[count++] = block;
                    }
                }
            }
        }
    }
}
