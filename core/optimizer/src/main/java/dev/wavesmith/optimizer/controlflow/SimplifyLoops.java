package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings loops into canonical form. Afterwards each loop has a preheader and one latch, all predecessors of a loop's
 * exit block lie in that loop, at every level of nesting, and no conditional branch has equal targets. Expects no
 * unreachable blocks.
 */
public final class SimplifyLoops implements FunctionPass {
    @Override
    public void run(Function function) {
        simplify(function);
    }

    /** Returns the loops as they are afterwards. */
    public static LoopForest simplify(Function function) {
        for (Block block : function.blocks()) {
            if (block.terminator().opcode() == Opcode.COND_BR && block.successor(0) == block.successor(1)) {
                Edges.foldTo(block.terminator(), block.successor(0));
            }
        }
        LoopForest forest = ControlFlow.of(function).loops();
        if (forest.loops().isEmpty()) {
            return forest;
        }
        int blockCount = function.blockIdBound();
        for (Loop loop : forest.loops()) {
            simplifyHeader(loop);
        }
        if (function.blockIdBound() != blockCount) {
            blockCount = function.blockIdBound();
            forest = ControlFlow.of(function).loops();
        }
        for (Block block : function.blocks()) {
            dedicateExits(block, forest);
        }
        return function.blockIdBound() == blockCount
                ? forest
                : ControlFlow.of(function).loops();
    }

    private static void simplifyHeader(Loop loop) {
        Block header = loop.header();
        List<Block> latches = loop.latches();
        if (loop.preheader() == null) {
            List<Block> entering = Edges.distinctPredecessors(header);
            entering.removeIf(loop::contains);
            Edges.splitPredecessors(header, entering, ".preheader").moveAfter(header.previous());
        }
        if (header.predecessorCount() > 2) {
            Block latch = Edges.splitPredecessors(header, latches, ".latch");
            latch.terminator()
                    .setMetadata("llvm.loop", latches.getLast().terminator().metadata("llvm.loop"));
        }
    }

    /** Gives each loop that shares this exit with other predecessors an exit block of its own. */
    private static void dedicateExits(Block block, LoopForest forest) {
        boolean mixed = false;
        for (int i = 1; i < block.predecessorCount(); i++) {
            mixed |= forest.loopOf(block.predecessor(i)) != forest.loopOf(block.predecessor(0));
        }
        if (!mixed) {
            return;
        }
        Map<Loop, List<Block>> exiting = new LinkedHashMap<>();
        for (Block predecessor : Edges.distinctPredecessors(block)) {
            Loop loop = forest.loopOf(predecessor);
            if (loop != null && !loop.contains(block)) {
                exiting.computeIfAbsent(loop, _ -> new ArrayList<>()).add(predecessor);
            }
        }
        for (List<Block> sources : exiting.values()) {
            Edges.splitPredecessors(block, sources, ".exit");
        }
    }
}
