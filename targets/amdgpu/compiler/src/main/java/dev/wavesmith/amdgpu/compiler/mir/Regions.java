package dev.wavesmith.amdgpu.compiler.mir;

import java.util.Arrays;
import java.util.List;

/**
 * The stretches of a layout that control enters only at their first block, and from all of whose blocks it goes on
 * towards their last. A value that is live into the last block, and not written within, is live all through the stretch,
 * so {@link Liveness} crosses it in one step.
 *
 * <p>Each block points to the start of the shortest such stretch that ends at it. Stretches that follow each other form a
 * chain, which is climbed in logarithmic time by skew-binary jumps (Myers, Information Processing Letters 1983).
 */
final class Regions {
    private static final int NONE = -1;

    private final IntLists predecessors;

    // By block.
    private final int[] firstPredecessor;
    private final int[] lastPredecessor;
    private final int[] firstSuccessor;
    private final int[] starts;
    private final int[] jumps;
    private final int[] depths;

    /** Of the graph along which the values of {@code bank} flow. */
    Regions(List<MachineBlock> blocks, Bank bank) {
        int count = blocks.size();
        predecessors = new IntLists(count, 2 * count);
        firstPredecessor = filled(count, count);
        lastPredecessor = filled(count, NONE);
        firstSuccessor = filled(count, count);
        starts = new int[count];
        jumps = new int[count];
        depths = new int[count];
        for (int block = 0; block < count; block++) {
            for (MachineBlock successor : blocks.get(block).successors(bank)) {
                addEdge(block, successor.index());
            }
        }
        for (int block = 0; block < count; block++) {
            link(block, findStart(block));
        }
    }

    /** By block. */
    IntLists predecessors() {
        return predecessors;
    }

    boolean endsAt(int block) {
        return starts[block] != NONE;
    }

    /** The start of the longest stretch that ends at {@code block} and starts at or after {@code limit}; or the block. */
    int start(int block, int limit) {
        int start = block;
        while (starts[start] >= limit) {
            start = jumps[start] >= limit ? jumps[start] : starts[start];
        }
        return start;
    }

    private void addEdge(int from, int to) {
        predecessors.add(to, from);
        firstPredecessor[to] = Math.min(firstPredecessor[to], from);
        lastPredecessor[to] = from;
        firstSuccessor[from] = Math.min(firstSuccessor[from], to);
    }

    /** Widens a stretch until it holds the predecessors of its blocks, and the whole of any loop that it ends. */
    private int findStart(int end) {
        if (lastPredecessor[end] == NONE || lastPredecessor[end] >= end) {
            return NONE;
        }
        int start = firstPredecessor[end];
        for (int block = end - 1; start >= 0; block = starts[block] == NONE ? block - 1 : starts[block]) {
            if (firstSuccessor[block] <= block) {
                start = Math.min(start, firstSuccessor[block] - 1);
            }
            if (block == start) {
                return start;
            }
            boolean isOnGraph = lastPredecessor[block] != NONE;
            if (isOnGraph && (lastPredecessor[block] >= end || firstSuccessor[block] > end)) {
                return NONE;
            }
            start = Math.min(start, starts[block] == NONE ? firstPredecessor[block] : starts[block]);
        }
        return NONE;
    }

    private void link(int block, int start) {
        starts[block] = start;
        jumps[block] = block;
        if (start != NONE) {
            int far = jumps[start];
            depths[block] = depths[start] + 1;
            jumps[block] = depths[start] - depths[far] == depths[far] - depths[jumps[far]] ? jumps[far] : start;
        }
    }

    private static int[] filled(int length, int value) {
        int[] array = new int[length];
        Arrays.fill(array, value);
        return array;
    }
}
