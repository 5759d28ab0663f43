package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Block;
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
    private boolean knowsExits;

    public LoopForest(DominatorTree dominators) {
        this(dominators.order(), dominators);
    }

    LoopForest(ReversePostOrder order, @Nullable DominatorTree dominators) {
        this.order = order;
        innermost = new Loop[order.reachable.length];
        if (dominators == null || !order.hasCycle()) {
            return;
        }
        Deque<Block> pending = new ArrayDeque<>();
        // Inner headers come later in the order, so their loops are complete when an outer one reaches them.
        for (int index = innermost.length - 1; index >= 0; index--) {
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
                addPredecessors(block, pending);
            } else if (outermost != null && outermost != loop) {
                outermost.parent = loop;
                addPredecessors(outermost.header(), pending);
            }
        }
        return loop;
    }

    private static void addPredecessors(Block block, Deque<Block> pending) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            pending.add(block.predecessor(i));
        }
    }

    private void fillLoops() {
        for (int i = loops.size() - 1; i >= 0; i--) {
            Loop loop = loops.get(i);
            if (loop.parent != null) {
                loop.parent.nestSize += loop.nestSize;
            }
        }
        int nextRoot = 0;
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            Loop parent = loop.parent;
            loop.index = i;
            if (parent == null) {
                loop.depth = 1;
                loop.preorderIndex = nextRoot;
                nextRoot += loop.nestSize;
            } else {
                Loop sibling = parent.children.isEmpty() ? null : parent.children.getLast();
                loop.depth = parent.depth + 1;
                loop.preorderIndex =
                        sibling == null ? parent.preorderIndex + 1 : sibling.preorderIndex + sibling.nestSize;
                parent.children.add(loop);
            }
        }
        for (int i = 0; i < innermost.length; i++) {
            Loop loop = innermost[i];
            if (loop != null) {
                loop.ownBlocks.add(order.reachable[i]);
            }
        }
    }

    List<Block> blocksOf(Loop nest) {
        List<Loop> members = new ArrayList<>(List.of(nest));
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            members.addAll(members.get(i).children);
            blocks.addAll(members.get(i).ownBlocks);
        }
        blocks.sort((a, b) -> order.indexOf(a) - order.indexOf(b));
        return Collections.unmodifiableList(blocks);
    }

    /** Tells all loops their exiting blocks at once, when the first is asked for them. */
    void findExits() {
        for (int i = 0; !knowsExits && i < innermost.length; i++) {
            Block block = order.reachable[i];
            for (Loop loop = innermost[i]; loop != null && leaves(block, loop); loop = loop.parent) {
                loop.exitingBlocks.add(block);
            }
        }
        knowsExits = true;
    }

    private static boolean leaves(Block block, Loop loop) {
        for (int i = 0; i < block.successorCount(); i++) {
            if (!loop.contains(block.successor(i))) {
                return true;
            }
        }
        return false;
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
