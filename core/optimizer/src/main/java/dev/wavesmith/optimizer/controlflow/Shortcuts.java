package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.analysis.DominatorTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets an {@link SsaUpdater} pass over all the blocks in which its variable cannot change, so that many variables in many
 * blocks do not cost their product. A variable changes only where it is defined, and in the iterated dominance frontier
 * of those blocks (Cytron et al., TOPLAS 1991). Expects no unreachable blocks.
 */
public final class Shortcuts {
    private final DominatorTree dominators;
    private final Block entry;

    // By block id.
    private final int[] preorder;
    private final List<List<Block>> frontiers = new ArrayList<>();

    public Shortcuts(Function function, DominatorTree dominators) {
        this.dominators = dominators;
        this.entry = function.entry();
        this.preorder = new int[function.blockIdBound()];
        while (frontiers.size() < preorder.length) {
            frontiers.add(new ArrayList<>(0));
        }
        int position = 0;
        for (Block block : dominators.preorder()) {
            preorder[block.id()] = position++;
            for (int index = 0; index < block.predecessorCount(); index++) {
                addToFrontiers(block, block.predecessor(index));
            }
        }
    }

    private void addToFrontiers(Block join, Block predecessor) {
        Block end = dominators.immediateDominator(join);
        for (Block block = predecessor; block != null && block != end; block = dominators.immediateDominator(block)) {
            List<Block> frontier = frontiers.get(block.id());
            if (!frontier.isEmpty() && frontier.getLast() == join) {
                return;
            }
            frontier.add(join);
        }
    }

    /** A block in which a variable may change, and the nearest other such that dominates it. */
    private record Stop(Block block, @Nullable Stop above) {}

    /** The shortcuts of one variable. */
    final class ForVariable {
        private final Set<Block> merges = new HashSet<>();

        /** By position in the preorder. */
        private final NavigableMap<Integer, Stop> stops = new TreeMap<>();

        ForVariable(Collection<Block> definitions) {
            List<Block> changing = new ArrayList<>(definitions);
            for (int index = 0; index < changing.size(); index++) {
                for (Block join : frontiers.get(changing.get(index).id())) {
                    if (merges.add(join)) {
                        changing.add(join);
                    }
                }
            }
            changing.sort((first, second) -> preorder[first.id()] - preorder[second.id()]);
            for (Block block : changing) {
                stops.put(preorder[block.id()], new Stop(block, stopAbove(block)));
            }
        }

        /** The block at whose end the variable holds what it does at the start of this one; null if there is none. */
        @Nullable
        Block source(Block block) {
            if (block == entry || merges.contains(block)) {
                return null;
            }
            Stop stop = stopAbove(block);
            return stop == null ? entry : stop.block();
        }

        private @Nullable Stop stopAbove(Block block) {
            Map.Entry<Integer, Stop> earlier = stops.lowerEntry(preorder[block.id()]);
            Stop stop = earlier == null ? null : earlier.getValue();
            while (stop != null && !dominators.dominates(stop.block(), block)) {
                stop = stop.above();
            }
            return stop;
        }
    }
}
