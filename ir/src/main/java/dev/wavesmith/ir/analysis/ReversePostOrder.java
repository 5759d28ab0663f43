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
            // The last successor is visited first, so that the first one comes first in the reversed order.
            Block successor = stack[depth].successor(--pending[depth]);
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
