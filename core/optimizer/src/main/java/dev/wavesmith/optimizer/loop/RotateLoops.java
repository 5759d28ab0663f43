package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns a loop that tests at the top into one that tests at the bottom, behind a copy of the test. An iteration then
 * takes one branch in place of two, and the body is sure to run, so that its invariant loads can be hoisted.
 */
public final class RotateLoops implements FunctionPass {
    /** In the units of {@link Costs}: a load, a comparison and some arithmetic, but no real work, are doubled. */
    private static final int MAX_TEST_COST = 16;
    /** Beyond these, values first leave their loops through phis, so that no search for a use crosses the whole function. */
    private static final int FEW_LOOPS = 16;

    @Override
    public void run(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()) {
            return;
        }
        Map<Block, Block> preheaders = new LinkedHashMap<>();
        for (Loop loop : SimplifyLoops.simplify(function).loops()) {
            if (testsAtTop(loop) && isCheapToCopy(loop.header())) {
                preheaders.put(loop.header(), Objects.requireNonNull(loop.preheader()));
            }
        }
        if (preheaders.size() > FEW_LOOPS) {
            new FormLoopClosedSsa().run(function);
        }
        preheaders.forEach(RotateLoops::rotate);
    }

    private static boolean testsAtTop(Loop loop) {
        Block header = loop.header();
        Block latch = loop.latches().getFirst();
        return header.terminator().opcode() == Opcode.COND_BR
                && latch.successorCount() == 1
                && loop.contains(header.successor(0)) != loop.contains(header.successor(1))
                && latch.first() != latch.terminator();
    }

    private static boolean isCheapToCopy(Block header) {
        int cost = 0;
        for (Instruction instruction : header) {
            cost += Patterns.canCopyAlone(instruction) ? Costs.of(instruction) : MAX_TEST_COST + 1;
        }
        return cost <= MAX_TEST_COST;
    }

    private static void rotate(Block header, Block preheader) {
        BlockCopier copier = new BlockCopier();
        for (Instruction phi : header.phis()) {
            copier.substitute(phi, phi.incomingValue(preheader));
        }
        Block guard = copier.copy(List.of(header), preheader).getFirst();
        header.removePhiPredecessor(preheader);
        preheader.terminator().setSuccessor(0, guard);
        for (Block successor : header.successors()) {
            copier.extendPhis(successor);
        }
        copier.mergeValues(header);
        // The old header is the latch from now on.
        Block oldLatch = header.predecessor(0);
        header.terminator().setMetadata("llvm.loop", oldLatch.terminator().metadata("llvm.loop"));
        oldLatch.terminator().setMetadata("llvm.loop", null);
        header.moveAfter(oldLatch);
    }
}
