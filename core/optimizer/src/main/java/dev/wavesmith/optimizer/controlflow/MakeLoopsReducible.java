package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives every cycle a single entry. All edges to the entries of a cycle that has several go to a new header instead,
 * which passes control on by a number that each edge sets. No code is duplicated, so convergent operations are safe,
 * and every definition still dominates its uses.
 */
public final class MakeLoopsReducible implements FunctionPass {
    @Override
    public void run(Function function) {
        while (true) {
            ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
            Block start = order.hasCycle() ? firstIrreducibleEntry(order) : null;
            if (start == null) {
                return;
            }
            BitSet cycle = reach(start, order, true);
            cycle.and(reach(start, order, false));
            addHeader(entries(cycle, order), cycle, order);
        }
    }

    /** The earliest target of a backward edge that does not dominate the edge's source. */
    private static @Nullable Block firstIrreducibleEntry(ReversePostOrder order) {
        DominatorTree dominators = null;
        for (Block block : order.blocks()) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                if (order.indexOf(block.predecessor(i)) > order.indexOf(block)) {
                    dominators = dominators == null ? new DominatorTree(order) : dominators;
                    if (!dominators.dominates(block, block.predecessor(i))) {
                        return block;
                    }
                }
            }
        }
        return null;
    }

    /** The places in the order that are connected with {@code start} without passing an earlier block. */
    private static BitSet reach(Block start, ReversePostOrder order, boolean forwards) {
        BitSet reached = new BitSet();
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            int index = order.indexOf(block);
            if (index >= order.indexOf(start) && !reached.get(index)) {
                reached.set(index);
                pending.addAll(forwards ? block.successors() : block.predecessors());
            }
        }
        return reached;
    }

    private static List<Block> entries(BitSet cycle, ReversePostOrder order) {
        List<Block> entries = new ArrayList<>();
        for (int i = cycle.nextSetBit(0); i >= 0; i = cycle.nextSetBit(i + 1)) {
            Block block = order.blocks().get(i);
            if (!predecessors(block, cycle, order, false).isEmpty()) {
                entries.add(block);
            }
        }
        return entries;
    }

    private static List<Block> predecessors(Block block, BitSet cycle, ReversePostOrder order, boolean inside) {
        List<Block> predecessors = Edges.distinctPredecessors(block);
        predecessors.removeIf(predecessor -> cycle.get(order.indexOf(predecessor)) != inside);
        return predecessors;
    }

    private static void addHeader(List<Block> entries, BitSet cycle, ReversePostOrder order) {
        Block first = entries.getFirst();
        Block header = first.function().addBlockAfter(first.previous(), "cycle.header");
        Builder b = Builder.atEnd(header).locateAt(first.firstNonPhi());
        Instruction destination = b.phi(Type.I32);
        for (int i = 0; i < entries.size(); i++) {
            Block entry = entries.get(i);
            List<Block> outside = predecessors(entry, cycle, order, false);
            List<Block> inside = predecessors(entry, cycle, order, true);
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
