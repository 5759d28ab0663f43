package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives every cycle a single entry. All edges to the entries of a cycle that has several go to a new header instead,
 * which passes control on by a number that each edge sets. No code is duplicated, so convergent operations are safe,
 * and every definition still dominates its uses.
 */
public final class MakeLoopsReducible implements FunctionPass {
    @Override
    public void run(Function function) {
        // Each round mends the outermost of the cycles that are left, which do not overlap.
        while (RemoveUnreachableBlocks.remove(function).hasCycle()
                && ControlFlow.of(function).loops().isIrreducible()) {
            DominatorTree dominators = ControlFlow.of(function).dominators();
            Set<Block> mended = new HashSet<>();
            for (Block block : dominators.order().blocks()) {
                if (!mended.contains(block) && isIrreducibleEntry(block, dominators)) {
                    Set<Block> cycle = cycleAt(block, dominators.order());
                    addHeader(entries(cycle, dominators.order()), cycle);
                    mended.addAll(cycle);
                }
            }
        }
    }

    /** Whether a block is the target of a backward edge, and does not dominate that edge's source. */
    private static boolean isIrreducibleEntry(Block block, DominatorTree dominators) {
        ReversePostOrder order = dominators.order();
        for (int i = 0; i < block.predecessorCount(); i++) {
            if (order.indexOf(block.predecessor(i)) > order.indexOf(block)
                    && !dominators.dominates(block, block.predecessor(i))) {
                return true;
            }
        }
        return false;
    }

    /** What reaches {@code start} without passing an earlier block. In a reverse post-order, {@code start} reaches that too. */
    private static Set<Block> cycleAt(Block start, ReversePostOrder order) {
        Set<Block> reached = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            if (order.indexOf(block) >= order.indexOf(start) && reached.add(block)) {
                pending.addAll(block.predecessors());
            }
        }
        return reached;
    }

    private static List<Block> entries(Set<Block> cycle, ReversePostOrder order) {
        List<Block> entries = new ArrayList<>(cycle);
        entries.removeIf(block -> cycle.containsAll(block.predecessors()));
        entries.sort(Comparator.comparingInt(order::indexOf));
        return entries;
    }

    private static List<Block> predecessors(Block block, Set<Block> cycle, boolean inside) {
        List<Block> predecessors = Edges.distinctPredecessors(block);
        predecessors.removeIf(predecessor -> cycle.contains(predecessor) != inside);
        return predecessors;
    }

    private static void addHeader(List<Block> entries, Set<Block> cycle) {
        Block first = entries.getFirst();
        Block header = first.function().addBlockAfter(first.previous(), "cycle.header");
        Builder b = Builder.atEnd(header).locateAt(first.firstNonPhi());
        Instruction destination = b.phi(Type.I32);
        for (int i = 0; i < entries.size(); i++) {
            Block entry = entries.get(i);
            List<Block> outside = predecessors(entry, cycle, false);
            List<Block> inside = predecessors(entry, cycle, true);
            for (List<Block> sources : List.of(outside, inside)) {
                Block forwarder = Edges.splitPredecessors(entry, sources, ".edge");
                forwarder.terminator().setSuccessor(0, header);
                destination.addIncoming(b.i32(i), forwarder);
            }
        }
        for (Block entry : entries) {
            for (Instruction phi : entry.phis()) {
                movePhi(phi, header);
            }
        }
        for (int i = 0; i < entries.size() - 1; i++) {
            Block next = i == entries.size() - 2
                    ? entries.getLast()
                    : first.function().addBlockAfter(b.block(), "");
            b.condBr(b.icmp(Predicate.EQ, destination, i), entries.get(i), next);
            b.placeAtEnd(next);
        }
    }

    /** Moves the phi of an entry to the header. No use of it is reached by way of another entry, so poison will do. */
    private static void movePhi(Instruction phi, Block header) {
        for (Block predecessor : header.predecessors()) {
            if (phi.incomingIndex(predecessor) < 0) {
                phi.addIncoming(phi.module().constants().poison(phi.type()), predecessor);
            }
        }
        phi.moveToEnd(header);
    }
}
