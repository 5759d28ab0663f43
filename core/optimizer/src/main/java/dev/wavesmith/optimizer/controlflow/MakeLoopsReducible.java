package dev.wavesmith.optimizer.controlflow;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives every cycle a single entry. The edges that enter a cycle with several, and those that go back in it, lead to a
 * new header instead, which passes control on by a number that each edge sets. No code is duplicated, so convergent
 * operations are safe.
 *
 * <p>Such cycles are those among siblings in the dominator tree, where each sibling stands for all that it dominates.
 * None is nested in another, so one walk finds them all; and every definition still dominates its uses.
 */
public final class MakeLoopsReducible implements FunctionPass {
    /**
     * In a cycle of more siblings than this, the edges that go forward also lead to the header. Otherwise lanes could wait
     * at all of them at once, and a GPU keeps a mask for each such place. So they wait only along the header's search.
     */
    private static final int MOST_DIRECT_SIBLINGS = 16;

    /** An edge to a block that does not dominate its source. It comes out of a sibling, or else from their parent. */
    private record Arrival(Block source, @Nullable Block sibling) {}

    /** A block that the header leads to, with the sources of the edges that will go through the header. */
    private record Entry(Block block, Set<Block> sources) {}

    @Override
    public void run(Function function) {
        if (RemoveUnreachableBlocks.remove(function).hasCycle()
                && ControlFlow.of(function).loops().isIrreducible()) {
            cycles(ControlFlow.of(function).dominators()).forEach(MakeLoopsReducible::addHeader);
        }
    }

    private static Map<Block, List<Arrival>> arrivals(DominatorTree dominators) {
        Map<Block, List<Arrival>> arrivals = new HashMap<>();
        List<Block> ancestors = new ArrayList<>();
        int rootDepth = dominators.depth(dominators.preorder().getFirst());
        for (Block source : dominators.preorder()) {
            ancestors
                    .subList(dominators.depth(source) - rootDepth, ancestors.size())
                    .clear();
            ancestors.add(source);
            for (Block target : source.successors()) {
                int depth = dominators.depth(target) - rootDepth;
                Block sibling = depth < ancestors.size() ? ancestors.get(depth) : null;
                if (sibling != target) {
                    arrivals.computeIfAbsent(target, _ -> new ArrayList<>()).add(new Arrival(source, sibling));
                }
            }
        }
        return arrivals;
    }

    /** The entries of each strongly connected set of siblings, which Kosaraju's second walk finds. */
    private static List<List<Entry>> cycles(DominatorTree dominators) {
        Map<Block, List<Arrival>> arrivals = arrivals(dominators);
        ReversePostOrder order = dominators.order();
        Set<Block> seen = new HashSet<>();
        List<List<Entry>> cycles = new ArrayList<>();
        for (Block first : order.blocks()) {
            List<Block> members = new ArrayList<>(seen.add(first) ? List.of(first) : List.of());
            for (int next = 0; next < members.size(); next++) {
                for (Arrival arrival : arrivals.getOrDefault(members.get(next), List.of())) {
                    if (arrival.sibling != null && seen.add(arrival.sibling)) {
                        members.add(arrival.sibling);
                    }
                }
            }
            if (members.size() > 1) {
                members.sort(Comparator.comparingInt(order::indexOf));
                cycles.add(entries(members, arrivals, order));
            }
        }
        return cycles;
    }

    private static List<Entry> entries(
            List<Block> members, Map<Block, List<Arrival>> arrivals, ReversePostOrder order) {
        Set<Block> cycle = new HashSet<>(members);
        List<Entry> entries = new ArrayList<>();
        for (Block member : members) {
            Entry entry = new Entry(member, new LinkedHashSet<>());
            for (Arrival arrival : arrivals.getOrDefault(member, List.of())) {
                boolean goesForward =
                        cycle.contains(arrival.sibling) && order.indexOf(arrival.source) < order.indexOf(member);
                if (!goesForward || members.size() > MOST_DIRECT_SIBLINGS) {
                    entry.sources.add(arrival.source);
                }
            }
            if (!entry.sources.isEmpty()) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private static void addHeader(List<Entry> entries) {
        Block first = entries.getFirst().block;
        Block header = first.function().addBlockAfter(first.previous(), "cycle.header");
        Builder b = Builder.atEnd(header).locateAt(first.firstNonPhi());
        Instruction destination = b.phi(Type.I32);
        Carriers carriers = new Carriers(b, entries);
        for (int number = 0; number < entries.size(); number++) {
            Entry entry = entries.get(number);
            Map<Block, Block> forwarders = new LinkedHashMap<>();
            for (Block source : entry.sources) {
                Block forwarder = header.function().addBlockAfter(source, "cycle.edge");
                Builder.atEnd(forwarder).locateAt(source.terminator()).br(header);
                source.terminator().replaceOperand(entry.block, forwarder);
                destination.addIncoming(b.i32(number), forwarder);
                forwarders.put(source, forwarder);
            }
            carriers.load(entry.block, forwarders);
        }
        dispatch(b, destination, entries, 0, carriers);
    }

    /** A binary search among at least two entries, whose numbers start with {@code lowest}. */
    private static void dispatch(Builder b, Value destination, List<Entry> entries, int lowest, Carriers carriers) {
        Block fork = b.block();
        int middle = entries.size() / 2;
        Value isLow = b.icmp(Predicate.ULT, destination, lowest + middle);
        List<Block> targets = new ArrayList<>();
        for (List<Entry> half : List.of(entries.subList(0, middle), entries.subList(middle, entries.size()))) {
            int start = targets.isEmpty() ? lowest : lowest + middle;
            if (half.size() == 1) {
                targets.add(half.getFirst().block);
                carriers.unload(targets.getLast(), fork);
            } else {
                targets.add(fork.function().addBlockAfter(b.block(), ""));
                dispatch(b.placeAtEnd(targets.getLast()), destination, half, start, carriers);
            }
        }
        Block last = b.block();
        b.placeAtEnd(fork).condBr(isLow, targets.getFirst(), targets.getLast());
        b.placeAtEnd(last);
    }

    /** The header's phis, which take the values for the entries' phis through it. An edge is for one entry, so all share them. */
    private static final class Carriers {
        private final List<Instruction> all = new ArrayList<>();
        private final Map<Instruction, Instruction> byPhi = new HashMap<>();

        Carriers(Builder header, List<Entry> entries) {
            Map<Type, List<Instruction>> byType = new HashMap<>();
            for (Entry entry : entries) {
                Map<Type, Integer> taken = new HashMap<>();
                for (Instruction phi : entry.block.phis()) {
                    List<Instruction> alike = byType.computeIfAbsent(phi.type(), _ -> new ArrayList<>());
                    int count = taken.merge(phi.type(), 1, Integer::sum);
                    if (alike.size() < count) {
                        all.add(header.phi(phi.type()));
                        alike.add(all.getLast());
                    }
                    byPhi.put(phi, alike.get(count - 1));
                }
            }
        }

        /** Moves to the header what an entry's phis get from some sources, each of which now has a forwarder. */
        void load(Block entry, Map<Block, Block> forwarders) {
            Map<Instruction, Map<Block, Value>> values = new HashMap<>();
            for (Instruction phi : entry.phis()) {
                Map<Block, Value> bySource =
                        values.computeIfAbsent(requireNonNull(byPhi.get(phi)), _ -> new HashMap<>());
                for (int index = phi.operandCount() - 1; index >= 0; index--) {
                    if (forwarders.containsKey(phi.incomingBlock(index))) {
                        bySource.put(phi.incomingBlock(index), phi.operand(index));
                        phi.removeIncoming(index);
                    }
                }
            }
            for (Instruction carrier : all) {
                Map<Block, Value> bySource = values.getOrDefault(carrier, Map.of());
                Value unused = carrier.module().constants().poison(carrier.type());
                forwarders.forEach(
                        (source, forwarder) -> carrier.addIncoming(bySource.getOrDefault(source, unused), forwarder));
            }
        }

        void unload(Block entry, Block fork) {
            entry.phis().forEach(phi -> phi.addIncoming(requireNonNull(byPhi.get(phi)), fork));
        }
    }
}
