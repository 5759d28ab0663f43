package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import java.util.List;

/** The reachable blocks, ordered so that only the edges that close a cycle lead backwards. */
public final class ReversePostOrder {
    // What stands for the rank of a block during the search.
    private static final int ON_PATH = -1;
    private static final int FINISHED = -2;

    final Block[] reachable;
    private final List<Block> blocks;

    /** By block id: one more than the place in the order, so that 0 stands for unreachable. */
    private final int[] rank;

    private boolean hasCycle;

    /** The order that LLVM gives, in which a block's last successor comes first. */
    public static ReversePostOrder lastSuccessorFirst(Function function) {
        return new ReversePostOrder(function, true);
    }

    ReversePostOrder(Function function, boolean lastSuccessorFirst) {
        int bound = function.blockIdBound();
        rank = new int[bound];
        Block[] order = new Block[bound];
        Block[] stack = new Block[bound];
        int[] pending = new int[bound];

        int start = bound;
        int depth = 0;
        stack[0] = function.entry();
        pending[0] = stack[0].successorCount();
        rank[stack[0].id()] = ON_PATH;
        while (depth >= 0) {
            if (pending[depth] == 0) {
                rank[stack[depth].id()] = FINISHED;
                order[--start] = stack[depth--];
                continue;
            }
            // The successor that is visited last comes first in the reversed order.
            int left = --pending[depth];
            Block successor =
                    stack[depth].successor(lastSuccessorFirst ? stack[depth].successorCount() - 1 - left : left);
            hasCycle |= rank[successor.id()] == ON_PATH;
            if (rank[successor.id()] == 0) {
                rank[successor.id()] = ON_PATH;
                stack[++depth] = successor;
                pending[depth] = successor.successorCount();
            }
        }
        reachable = new Block[bound - start];
        for (int i = 0; i < reachable.length; i++) {
            reachable[i] = order[start + i];
            rank[reachable[i].id()] = i + 1;
        }
        blocks = List.of(reachable);
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** Whether some reachable block can be reached from itself. */
    public boolean hasCycle() {
        return hasCycle;
    }

    /** The place of a block in {@link #blocks()}; -1 if it is unreachable, or newer than this order. */
    public int indexOf(Block block) {
        return block.id() < rank.length ? rank[block.id()] - 1 : -1;
    }

    public boolean isReachable(Block block) {
        return indexOf(block) >= 0;
    }
}
