package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which blocks lie on every path from the entry to which, by Cooper, Harvey and Kennedy's "A Simple, Fast Dominance
 * Algorithm". A subtree is an interval of the preorder, so a query takes constant time. As in LLVM, everything
 * dominates an unreachable block.
 */
public final class DominatorTree {
    private final ReversePostOrder order;

    // All by index in the reverse post-order.
    private final int[] parent;
    private final int[] depth;
    private final int[] preorderIndex;
    private final int[] subtreeSize;

    private final int[] lastSearch;

    private final Block[] preorder;

    private int searches;

    /** A tree of its own, for a reader that may not touch the function. A pass asks {@link ControlFlow}. */
    public DominatorTree(Function function) {
        this(new ReversePostOrder(function, false));
    }

    DominatorTree(ReversePostOrder order) {
        this.order = order;
        int count = order.reachable.length;
        parent = new int[count];
        depth = new int[count];
        preorderIndex = new int[count];
        subtreeSize = new int[count];
        lastSearch = new int[count];
        preorder = new Block[count];

        // One sweep, which sees no edge that leads backwards, is enough unless a cycle has several entries.
        Arrays.fill(parent, 1, count, -1);
        improveParents();
        numberSubtrees();
        if (order.hasCycle() && !isReducible()) {
            boolean changed = true;
            while (changed) {
                changed = improveParents();
            }
            numberSubtrees();
        }
    }

    private boolean improveParents() {
        boolean changed = false;
        for (int index = 1; index < parent.length; index++) {
            int dominator = commonDominatorOfPredecessors(order.reachable[index]);
            changed |= parent[index] != dominator;
            parent[index] = dominator;
        }
        return changed;
    }

    /** Whether every edge that leads backwards leads to a dominator. */
    private boolean isReducible() {
        for (int index = 1; index < parent.length; index++) {
            Block block = order.reachable[index];
            for (int i = 0; i < block.predecessorCount(); i++) {
                int predecessor = order.indexOf(block.predecessor(i));
                if (predecessor > index && !dominates(index, predecessor)) {
                    return false;
                }
            }
        }
        return true;
    }

    private int commonDominatorOfPredecessors(Block block) {
        int dominator = -1;
        searches++;
        for (int i = block.predecessorCount() - 1; i >= 0; i--) {
            int predecessor = order.indexOf(block.predecessor(i));
            if (predecessor >= 0 && parent[predecessor] >= 0) {
                dominator = dominator < 0 ? predecessor : intersect(dominator, predecessor);
            }
        }
        return dominator;
    }

    /** Stops where an earlier predecessor of the same block has been, so that many of them take linear time. */
    private int intersect(int dominator, int predecessor) {
        int a = dominator;
        int b = predecessor;
        while (a != b && lastSearch[b] != searches) {
            if (a > b) {
                a = parent[a];
            } else {
                lastSearch[b] = searches;
                b = parent[b];
            }
        }
        return a;
    }

    /** A parent precedes its children in the reverse post-order, so one sweep each way replaces a tree walk. */
    private void numberSubtrees() {
        Arrays.fill(subtreeSize, 1);
        for (int index = parent.length - 1; index > 0; index--) {
            subtreeSize[parent[index]] += subtreeSize[index];
        }

        int[] nextFree = new int[parent.length];
        for (int index = 0; index < parent.length; index++) {
            if (index > 0) {
                depth[index] = depth[parent[index]] + 1;
                preorderIndex[index] = nextFree[parent[index]];
                nextFree[parent[index]] += subtreeSize[index];
            }
            nextFree[index] = preorderIndex[index] + 1;
            preorder[preorderIndex[index]] = order.reachable[index];
        }
    }

    public ReversePostOrder order() {
        return order;
    }

    /** The reachable blocks, each followed at once by all that it dominates. */
    public List<Block> preorder() {
        return List.of(preorder);
    }

    public boolean isReachable(Block block) {
        return order.isReachable(block);
    }

    /** Null for the entry and for unreachable blocks. */
    public @Nullable Block immediateDominator(Block block) {
        int index = order.indexOf(block);
        return index <= 0 ? null : order.reachable[parent[index]];
    }

    /** The blocks that a reachable block immediately dominates, in reverse post-order. */
    public List<Block> children(Block block) {
        int index = order.indexOf(block);
        List<Block> children = new ArrayList<>();
        int end = preorderIndex[index] + subtreeSize[index];
        int next = preorderIndex[index] + 1;
        while (next < end) {
            Block child = preorder[next];
            children.add(child);
            next += subtreeSize[order.indexOf(child)];
        }
        return children;
    }

    /** How far a reachable block is from the root; 0 for the entry. */
    public int depth(Block block) {
        return depth[order.indexOf(block)];
    }

    /** Every block dominates itself. */
    public boolean dominates(Block dominator, Block block) {
        int above = order.indexOf(dominator);
        int below = order.indexOf(block);
        return below < 0 || (above >= 0 && dominates(above, below));
    }

    private boolean dominates(int above, int below) {
        int distance = preorderIndex[below] - preorderIndex[above];
        return distance >= 0 && distance < subtreeSize[above];
    }

    /** Whether {@code value} is available just before {@code point}. Constants and arguments always are. */
    public boolean isAvailableAt(Value value, Instruction point) {
        if (!(value instanceof Instruction definition)) {
            return true;
        }
        if (definition.block() == point.block()) {
            return definition.comesBefore(point) || !isReachable(point.block());
        }
        return dominates(definition.block(), point.block());
    }

    /** Whether {@code value} could be this operand of {@code user}. A phi uses it at the end of the incoming block. */
    public boolean dominatesUse(Value value, Instruction user, int operand) {
        if (user.opcode() == Opcode.PHI && value instanceof Instruction definition) {
            return dominates(definition.block(), user.incomingBlock(operand));
        }
        return isAvailableAt(value, user);
    }

    /** The deepest block that dominates two reachable blocks. */
    public Block commonDominator(Block a, Block b) {
        int common = Math.min(order.indexOf(a), order.indexOf(b));
        int later = Math.max(order.indexOf(a), order.indexOf(b));
        while (!dominates(common, later)) {
            common = parent[common];
        }
        return order.reachable[common];
    }
}
