package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import java.util.Arrays;
import java.util.List;

/** The reachable blocks, ordered so that only the edges that close a cycle lead backwards. */
public final class ReversePostOrder {
    private final List<Block> blocks;

    /** By block id: one more than the place in the order, so that 0 stands for unreachable. */
    private final int[] rank;

    public ReversePostOrder(Function function) {
        this(function, false);
    }

    /** The order that LLVM gives, in which a block's last successor comes first. */
    public static ReversePostOrder lastSuccessorFirst(Function function) {
        return new ReversePostOrder(function, true);
    }

    private ReversePostOrder(Function function, boolean lastSuccessorFirst) {
        int bound = function.blockIdBound();
        rank = new int[bound];
        Block[] order = new Block[bound];
        Block[] stack = new Block[bound];
        int[] pending = new int[bound];
        boolean[] seen = new boolean[bound];
        int start = bound;
        int depth = 0;
        stack[0] = function.entry();
        pending[0] = stack[0].successorCount();
        seen[stack[0].id()] = true;
        while (depth >= 0) {
            if (pending[depth] == 0) {
                order[--start] = stack[depth--];
                continue;
            }
            // The successor that is visited last comes first in the reversed order.
            int left = --pending[depth];
            Block successor =
                    stack[depth].successor(lastSuccessorFirst ? stack[depth].successorCount() - 1 - left : left);
            if (!seen[successor.id()]) {
                seen[successor.id()] = true;
                stack[++depth] = successor;
                pending[depth] = successor.successorCount();
            }
        }
        blocks = List.of(Arrays.copyOfRange(order, start, bound));
        for (int i = 0; i < blocks.size(); i++) {
            rank[blocks.get(i).id()] = i + 1;
        }
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** The place of a block in {@link #blocks()}; -1 if it is unreachable, or newer than this order. */
    public int indexOf(Block block) {
        return block.id() < rank.length ? rank[block.id()] - 1 : -1;
    }

    public boolean isReachable(Block block) {
        return indexOf(block) >= 0;
    }
}
