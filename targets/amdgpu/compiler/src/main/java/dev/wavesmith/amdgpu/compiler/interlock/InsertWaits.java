package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Waits for each memory operation just before the first instruction that touches its result, with the highest count
 * that is safe. The hardware does not track these dependences itself.
 *
 * <p>Waits that are already there, for the memory model, are merged with the new ones, or dropped where nothing can be
 * pending. The pseudo-instructions about {@link LoadsIntoLds} become waits too. A callee starts by waiting for everything and does the same before it returns, so a call needs no wait; only
 * stores that have a counter of their own stay in flight across both.
 *
 * <p>What may be pending at the start of each block is found by iterating over the wave's graph. That state only ever
 * gets stricter, so the iteration ends.
 */
public final class InsertWaits implements MachinePass {
    @Override
    public String name() {
        return "insert-waits";
    }

    @Override
    public void run(MachineFunction function) {
        List<MachineBlock> blocks = function.blocks();
        WaitScoreboard scoreboard = new WaitScoreboard(function);
        int[][][] atStart = new int[blocks.size()][][];
        List<InstructionList> rewritten = new ArrayList<>();
        int[][] idle = scoreboard.summarize();
        for (MachineBlock block : blocks) {
            atStart[block.index()] = idle.clone();
            rewritten.add(block.instructions());
        }
        BitSet stale = new BitSet();
        stale.set(0, blocks.size());
        // Sweeps in layout order, rather than going back at once, so that nested loops settle together.
        for (int index = 0; index >= 0; index = nextStale(stale, index)) {
            MachineBlock block = blocks.get(index);
            stale.clear(index);
            scoreboard.restore(atStart[index]);
            rewritten.set(index, scoreboard.rewrite(block));
            int[][] atEnd = scoreboard.summarize();
            for (MachineBlock successor : block.waveSuccessors()) {
                if (mergeInto(atStart[successor.index()], atEnd)) {
                    stale.set(successor.index());
                }
            }
        }
        for (MachineBlock block : blocks) {
            block.setInstructions(rewritten.get(block.index()));
        }
    }

    static int nextStale(BitSet stale, int last) {
        int next = stale.nextSetBit(last);
        return next >= 0 ? next : stale.nextSetBit(0);
    }

    /** Returns whether anything changed. */
    private static boolean mergeInto(int[][] known, int[][] more) {
        boolean changed = false;
        for (int counter = 0; counter < known.length; counter++) {
            int[] merged = PendingOperations.merge(known[counter], more[counter]);
            changed |= !Arrays.equals(merged, known[counter]);
            known[counter] = merged;
        }
        return changed;
    }
}
