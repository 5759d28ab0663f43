package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.optimizer.analysis.TargetModel;
import org.jspecify.annotations.Nullable;

/** Tells which instructions every round of a simplified loop runs, before it can leave the loop or end the program. */
final class SureToRun {
    private final DominatorTree dominators;
    private final TargetModel target;
    // By loop index.
    private final Block[] lastSureBlocks;
    /** The first call that may not return, or the start of the loop if an inner one holds such a call. */
    private final @Nullable Instruction[] stops;

    SureToRun(Function function, TargetModel target) {
        this.dominators = ControlFlow.of(function).dominators();
        this.target = target;
        LoopForest forest = ControlFlow.of(function).loops();
        lastSureBlocks = new Block[forest.loops().size()];
        stops = new Instruction[lastSureBlocks.length];
        for (Loop loop : forest.loops().reversed()) {
            Block last = loop.latches().getFirst();
            for (Block exiting : loop.exitingBlocks()) {
                last = dominators.commonDominator(last, exiting);
            }
            lastSureBlocks[loop.index()] = last;
            boolean stopsInside = loop.children().stream().anyMatch(inner -> stops[inner.index()] != null);
            stops[loop.index()] = stopsInside ? loop.header().first() : firstStop(loop);
        }
    }

    private @Nullable Instruction firstStop(Loop loop) {

        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (mayStop(instruction)) {
                    return instruction;
                }
            }
        }
        return null;
    }

    private boolean mayStop(Instruction call) {
        return call.is(Opcode.CALL)
                && (call.intrinsic().isKnown() ? call.memoryEffect() == MemoryEffect.READ_WRITE : call.hasSideEffects())
                && !call.intrinsic().isHint()
                && !target.isBarrier(call);
    }

    boolean inEveryRound(Instruction instruction, Loop loop) {
        Instruction stop = stops[loop.index()];
        return dominators.dominates(instruction.block(), lastSureBlocks[loop.index()])
                && (stop == null || dominators.isAvailableAt(instruction, stop));
    }
}
