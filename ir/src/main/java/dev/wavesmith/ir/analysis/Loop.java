package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that reach one of its back edges without passing through it. */
public final class Loop {
    private final LoopForest forest;
    private final Block header;
    final List<Block> blocks = new ArrayList<>();
    final List<Loop> children = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;
    int index;

    Loop(LoopForest forest, Block header) {
        this.forest = forest;
        this.header = header;
    }

    public Block header() {
        return header;
    }

    /** The place in {@link LoopForest#loops()}, for side tables. */
    public int index() {
        return index;
    }

    /** All blocks, those of inner loops included, in reverse post-order. */
    public List<Block> blocks() {
        return Collections.unmodifiableList(blocks);
    }

    public @Nullable Loop parent() {
        return parent;
    }

    public List<Loop> children() {
        return Collections.unmodifiableList(children);
    }

    /** 1 for an outermost loop. */
    public int depth() {
        return depth;
    }

    public boolean contains(Block block) {
        return contains(forest.loopOf(block));
    }

    /** Whether {@code other} is this loop or nested in it. */
    public boolean contains(@Nullable Loop other) {
        while (other != null && other.depth > depth) {
            other = other.parent;
        }
        return other == this;
    }

    /** Whether the value is computed outside the loop. */
    public boolean isInvariant(Value value) {
        return !(value instanceof Instruction instruction && contains(instruction.block()));
    }

    /** The blocks of the loop that branch to the header, each once. */
    public List<Block> latches() {
        return headerPredecessors(true);
    }

    /** The only block that enters the loop, if it branches nowhere else. */
    public @Nullable Block preheader() {
        List<Block> entering = headerPredecessors(false);
        return entering.size() == 1 && entering.getFirst().successorCount() == 1 ? entering.getFirst() : null;
    }

    /** The blocks of the loop that have a successor outside it. */
    public List<Block> exitingBlocks() {
        List<Block> exiting = new ArrayList<>();
        for (Block block : blocks) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (!contains(block.successor(i))) {
                    exiting.add(block);
                    break;
                }
            }
        }
        return exiting;
    }

    /** The blocks outside the loop that it branches to, each once. */
    public List<Block> exitBlocks() {
        Set<Block> exits = new LinkedHashSet<>();
        for (Block block : blocks) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (!contains(block.successor(i))) {
                    exits.add(block.successor(i));
                }
            }
        }
        return new ArrayList<>(exits);
    }

    private List<Block> headerPredecessors(boolean inside) {
        Set<Block> found = new LinkedHashSet<>();
        for (Block predecessor : header.predecessors()) {
            if (contains(predecessor) == inside) {
                found.add(predecessor);
            }
        }
        return new ArrayList<>(found);
    }

    @Override
    public String toString() {
        return "loop at " + header;
    }
}
