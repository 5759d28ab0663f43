package dev.wavesmith.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Holds dominators and loops against their definitions, on random graphs. */
class AnalysisTest {
    @Test
    void dominatorsAndLoopsMatchTheirDefinitions() {
        for (int seed = 0; seed < 300; seed++) {
            Function function = randomGraph(new SplittableRandom(seed));
            DominatorTree dominators = ControlFlow.of(function).dominators();
            LoopForest loops = new LoopForest(dominators);
            for (Block header : dominators.preorder()) {
                Set<Block> avoiding = reachable(function.entry(), header);
                for (Block block : dominators.preorder()) {
                    boolean dominates = !avoiding.contains(block);
                    assertEquals(dominates, dominators.dominates(header, block), "seed " + seed);
                    boolean reachesBackEdge = header.predecessors().stream()
                            .anyMatch(latch -> dominators.isReachable(latch)
                                    && !avoiding.contains(latch)
                                    && (block == header
                                            || reachable(block, header).contains(latch)));
                    boolean isInLoop =
                            loops.loops().stream().anyMatch(loop -> loop.header() == header && loop.contains(block));
                    assertEquals(dominates && reachesBackEdge, isInLoop, "seed " + seed);
                }
            }
        }
    }

    @Test
    void loopsListTheirBlocksAndExitsInOrder() {
        for (int seed = 0; seed < 300; seed++) {
            DominatorTree dominators = new DominatorTree(randomGraph(new SplittableRandom(seed)));
            LoopForest forest = new LoopForest(dominators);
            for (Loop loop : forest.loops()) {
                List<Block> blocks = dominators.order().blocks().stream()
                        .filter(loop::contains)
                        .toList();
                assertEquals(blocks, loop.blocks());
                assertEquals(
                        blocks.stream()
                                .filter(block -> forest.loopOf(block) == loop)
                                .toList(),
                        loop.ownBlocks());
                assertEquals(
                        blocks.stream()
                                .flatMap(block -> block.successors().stream())
                                .filter(block -> !loop.contains(block))
                                .distinct()
                                .toList(),
                        loop.exitBlocks());
            }
        }
    }

    private static Function randomGraph(SplittableRandom random) {
        IrModule module = new IrModule("test");
        Function function = module.addFunction("f", module.types().function(Type.VOID, Type.I1));
        int size = random.nextInt(2, 14);
        for (int i = 0; i < size; i++) {
            function.addBlock("");
        }
        List<Block> blocks = function.blocks();
        for (Block block : blocks) {
            Builder.atEnd(block)
                    .condBr(
                            function.argument(0),
                            blocks.get(random.nextInt(1, size)),
                            blocks.get(random.nextInt(1, size)));
        }
        return function;
    }

    private static Set<Block> reachable(Block start, Block avoided) {
        Set<Block> seen = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            if (block != avoided && seen.add(block)) {
                pending.addAll(block.successors());
            }
        }
        return seen;
    }
}
