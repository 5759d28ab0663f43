package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Marker;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Replaces a small innermost loop whose iterations can be counted with one copy of its body for each. The budget is
 * larger where that makes the indices into an alloca constant, and where {@code llvm.loop} asks for it. The copies keep
 * their tests, for constant propagation to fold.
 */
public final class UnrollLoops implements FunctionPass {
    // For all copies together, in the units of Costs.
    private static final int BUDGET = 300;
    private static final int BUDGET_WITH_ALLOCA = 2500;
    private static final int BUDGET_ON_REQUEST = 16_000;

    @Override
    public void run(Function function) {
        unroll(function);
    }

    /** Returns whether any loop was unrolled. */
    public static boolean unroll(Function function) {
        RemoveUnreachableBlocks.remove(function);
        LoopForest forest = SimplifyLoops.simplify(function);
        if (forest.loops().isEmpty()) {
            return false;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        Map<Loop, Integer> chosen = new LinkedHashMap<>();
        for (Loop loop : forest.loops()) {
            int trips = loop.children().isEmpty() ? TripCount.of(loop, dominators, affordableTrips(loop)) : 0;
            if (trips > 0) {
                chosen.put(loop, trips);
            }
        }
        if (!chosen.isEmpty()) {
            new FormLoopClosedSsa().run(function);
            chosen.forEach(UnrollLoops::peel);
        }
        return !chosen.isEmpty();
    }

    private static int affordableTrips(Loop loop) {
        int cost = 1;
        int budget = BUDGET;
        for (Block block : loop.blocks()) {
            for (Instruction instruction : block) {
                if (instruction.type() == Type.TOKEN
                        || (instruction.opcode() == Opcode.CALL && instruction.hasAttribute(Marker.NODUPLICATE))) {
                    return 0;
                }
                cost += Costs.of(instruction);
                if (instruction.opcode().isMemoryAccess()
                        && !loop.isInvariant(instruction.pointer())
                        && Address.underlyingObject(instruction.pointer()).is(Opcode.ALLOCA)) {
                    budget = BUDGET_WITH_ALLOCA;
                }
            }
        }
        if (hasHint(loop, "llvm.loop.unroll.disable")) {
            return 0;
        }
        boolean requested = hasHint(loop, "llvm.loop.unroll.full") || hasHint(loop, "llvm.loop.unroll.enable");
        return Math.max(1, (requested ? BUDGET_ON_REQUEST : budget) / cost);
    }

    private static boolean hasHint(Loop loop, String name) {
        MetadataNode hints = loop.latches().getFirst().terminator().metadata("llvm.loop");
        for (int i = 1; hints != null && i < hints.operandCount(); i++) {
            MetadataNode hint = hints.node(i);
            if (hint != null && hint.operandCount() > 0 && hint.string(0).equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Puts copies of the body in front of the loop, which is then never entered. */
    private static void peel(Loop loop, int count) {
        Block header = loop.header();
        Block latch = loop.latches().getFirst();
        Block entering = Objects.requireNonNull(loop.preheader());
        List<Block> exits = loop.exitBlocks();
        for (int iteration = 0; iteration < count; iteration++) {
            BlockCopier copier = new BlockCopier();
            for (Instruction phi : header.phis()) {
                copier.substitute(phi, phi.incomingValue(entering));
            }
            copier.copy(loop.blocks(), Objects.requireNonNull(header.previous(), "a header is not the entry"));
            entering.terminator().replaceOperand(header, copier.copyOf(header));
            Block copiedLatch = copier.copyOf(latch);
            copiedLatch.terminator().setMetadata("llvm.loop", null).replaceOperand(copier.copyOf(header), header);
            for (Instruction phi : header.phis()) {
                phi.setOperand(phi.incomingIndex(entering), copier.copyOf(phi.incomingValue(latch)));
            }
            header.replacePhiPredecessor(entering, copiedLatch);
            for (Block exit : exits) {
                copier.extendPhis(exit);
            }
            entering = copiedLatch;
        }
    }
}
