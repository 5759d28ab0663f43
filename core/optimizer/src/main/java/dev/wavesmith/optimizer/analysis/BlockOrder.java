package dev.wavesmith.optimizer.analysis;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a wave visits blocks: topological but for back edges, with the blocks of a loop together, and
 * those that a block dominates together too, once every loop is seen as a single block.
 *
 * <p>Expects a reducible graph whose loops have preheaders, single latches and dedicated exits.
 */
public final class BlockOrder {
    private final DominatorTree dominators;
    private final LoopForest loops;
    private final List<Block> blocks = new ArrayList<>();
    private final int[] positions;

    public BlockOrder(Function function) {
        dominators = ControlFlow.of(function).dominators();
        loops = ControlFlow.of(function).loops();
        positions = new int[function.blockIdBound()];
        List<List<Block>> children = childrenLastFirst(function);
        Deque<Block> stack = new ArrayDeque<>();
        stack.push(function.entry());
        while (!stack.isEmpty()) {
            Block block = stack.pop();
            positions[block.id()] = blocks.size();
            blocks.add(block);
            for (Block child : children.get(block.id())) {
                stack.push(child);
            }
        }
    }

    /** The dominator tree, but that a block behind a loop hangs from the header, after the loop's own blocks. */
    private List<List<Block>> childrenLastFirst(Function function) {
        List<List<Block>> children = new ArrayList<>();
        for (int id = 0; id < function.blockIdBound(); id++) {
            children.add(new ArrayList<>(0));
        }
        List<Block> lastFirst = dominators.order().blocks().reversed();
        for (Block block : lastFirst) {
            Loop left = outermostLoopLeftFor(block);
            if (left != null) {
                children.get(left.header().id()).add(block);
            }
        }
        for (Block block : lastFirst) {
            Block dominator = dominators.immediateDominator(block);
            if (dominator != null && outermostLoopLeftFor(block) == null) {
                children.get(dominator.id()).add(block);
            }
        }
        return children;
    }

    private @Nullable Loop outermostLoopLeftFor(Block block) {
        Block dominator = dominators.immediateDominator(block);
        Loop left = null;
        Loop loop = dominator == null ? null : loops.loopOf(dominator);
        for (; loop != null && !loop.contains(block); loop = loop.parent()) {
            left = loop;
        }
        return left;
    }

    public List<Block> blocks() {
        return blocks;
    }

    public int position(Block block) {
        return positions[block.id()];
    }

    public LoopForest loops() {
        return loops;
    }

    public boolean isBackEdge(Block from, Block to) {
        return position(to) <= position(from);
    }

    /** Whether a wave cannot get to {@code later} without having run {@code earlier} in this round of its loop. */
    public boolean alwaysRunsBefore(Block earlier, Block later) {
        Loop loop = loops.loopOf(earlier);
        return dominators.dominates(earlier, later) && (loop == null || loop.contains(later));
    }

    /** The nearest dominator of a block, other than the entry, that runs exactly once before each run of it. */
    public Block anchor(Block block) {
        Loop left = outermostLoopLeftFor(block);
        return requireNonNull(left == null ? dominators.immediateDominator(block) : left.preheader());
    }
}
