package dev.wavesmith.codegen.flow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import dev.wavesmith.optimizer.analysis.Divergence;

/**
 * Finds the rejoin blocks that get back every lane of their {@linkplain BlockOrder#anchor anchor}: the end of an
 * {@code if}, the only exit of a loop. There the execution mask is simply restored. Any other has to collect its lanes one edge at a
 * time.
 */
public final class Reconvergence {
    private final BlockOrder order;
    private final boolean[] isComplete;
    /** By position: the end of the longest stretch from here that is known to be left only at its end, or 0. */
    private final int[] closedUntil;

    public Reconvergence(Divergence divergence) {
        order = divergence.order();
        isComplete = new boolean[order.blocks().size()];
        closedUntil = new int[isComplete.length];
        for (Block block : order.blocks()) {
            if (divergence.isRejoin(block)) {
                int from = order.position(order.anchor(block));
                int to = order.position(block);
                if (isLeftOnlyAtEnd(from, to)) {
                    isComplete[to] = true;
                    closedUntil[from] = to;
                }
            }
        }
    }

    public boolean isCompleteAt(Block rejoin) {
        return isComplete[order.position(rejoin)];
    }

    private boolean isLeftOnlyAtEnd(int from, int to) {
        for (int position = from; position < to; position = Math.max(position + 1, closedUntil[position])) {
            Block block = order.blocks().get(position);
            for (int index = 0; index < block.successorCount(); index++) {
                int target = order.position(block.successor(index));
                if (target <= from || target > to) {
                    return false;
                }
            }
        }
        return true;
    }
}
