package dev.wavesmith.ir.analysis;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function and how they nest. A cycle with several entries is no loop. */
public final class LoopForest {
    private final ReversePostOrder order;
    private final List<Loop> loops = new ArrayList<>();

    /** By index in the reverse post-order. */
    private final @Nullable Loop[] innermost;

    private boolean irreducible;

    public LoopForest(Function function) {
        this(new DominatorTree(function));
    }

    public LoopForest(DominatorTree dominators) {
        order = dominators.order();
        innermost = new Loop[order.blocks().size()];
        Deque<Block> pending = new ArrayDeque<>();
        // Inner headers come later in the order, so their loops are complete when an outer one reaches them.
        for (int index = order.hasCycle() ? innermost.length - 1 : -1; index >= 0; index--) {
            Block header = order.reachable[index];
            findBackEdges(header, dominators, pending);
            if (!pending.isEmpty()) {
                loops.add(discover(header, pending));
            }
        }
        Collections.reverse(loops);
        fillLoops();
    }

    private void findBackEdges(Block header, DominatorTree dominators, Deque<Block> latches) {
        for (int i = 0; i < header.predecessorCount(); i++) {
            Block predecessor = header.predecessor(i);
            if (order.indexOf(predecessor) >= order.indexOf(header)) {
                if (dominators.dominates(header, predecessor)) {
                    latches.add(predecessor);
                } else {
                    irreducible = true;
                }
            }
        }
    }

    /** Walks backwards from the latches to the header, stepping over the inner loops that it meets. */
    private Loop discover(Block header, Deque<Block> pending) {
        Loop loop = new Loop(this, header);
        innermost[order.indexOf(header)] = loop;
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop outermost = loopOf(block);
            while (outermost != null && outermost.parent != null) {
                outermost = outermost.parent;
            }
            if (outermost == null && order.isReachable(block)) {
                innermost[order.indexOf(block)] = loop;
                pending.addAll(block.predecessors());
            } else if (outermost != null && outermost != loop) {
                outermost.parent = loop;
                pending.addAll(outermost.header().predecessors());
            }
        }
        return loop;
    }

    private void fillLoops() {
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            loop.index = i;
            loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
            if (loop.depth > Limits.NESTING_DEPTH) {
                throw loop.header().function().error("loops are nested more than " + Limits.NESTING_DEPTH + " deep");
            }
            if (loop.parent != null) {
                loop.parent.children.add(loop);
            }
        }
        for (Block block : order.reachable) {
            for (Loop loop = loopOf(block); loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    /** All loops in the reverse post-order of their headers, so an outer loop precedes those in it. */
    public List<Loop> loops() {
        return Collections.unmodifiableList(loops);
    }

    /** The innermost loop around a block. */
    public @Nullable Loop loopOf(Block block) {
        int index = order.indexOf(block);
        return index < 0 ? null : innermost[index];
    }

    /** How many loops are around a block. */
    public int depth(Block block) {
        Loop loop = loopOf(block);
        return loop == null ? 0 : loop.depth;
    }

    public boolean isHeader(Block block) {
        Loop loop = loopOf(block);
        return loop != null && loop.header() == block;
    }

    /** Whether some reachable cycle has more than one entry. */
    public boolean isIrreducible() {
        return irreducible;
    }
}
