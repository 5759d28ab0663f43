package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;

/** Deletes the blocks that no path from the entry reaches. Most other passes expect that there are none. */
public final class RemoveUnreachableBlocks implements FunctionPass {
    @Override
    public void run(Function function) {
        remove(function);
    }

    /** Returns the order of the blocks that remain. */
    public static ReversePostOrder remove(Function function) {
        ReversePostOrder order = ControlFlow.of(function).order();
        if (order.blocks().size() < function.blocks().size()) {
            for (Block block : function.blocks()) {
                if (!order.isReachable(block)) {
                    detachAndErase(block);
                }
            }
        }
        return order;
    }

    private static void detachAndErase(Block block) {
        for (Block successor : block.successors()) {
            successor.removePhiPredecessor(block);
        }
        block.terminator().erase();
        block.erase();
    }
}
