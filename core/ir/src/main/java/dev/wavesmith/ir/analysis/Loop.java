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
    final List<Block> ownBlocks = new ArrayList<>();
    final List<Block> exitingBlocks = new ArrayList<>();
    final List<Loop> children = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;
    int index;

    // This loop and those in it have consecutive numbers in a preorder of the forest.
    int preorderIndex;
    int nestSize = 1;

    private @Nullable List<Block> blocks;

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
        if (blocks == null) {
            blocks = children.isEmpty() ? ownBlocks() : forest.blocksOf(this);
        }
        return blocks;
    }

    /** The blocks that are in no inner loop, in reverse post-order. Over all loops of a nest, this takes linear time. */
    public List<Block> ownBlocks() {
        return Collections.unmodifiableList(ownBlocks);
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
        return other != null && other.preorderIndex >= preorderIndex && other.preorderIndex < preorderIndex + nestSize;
    }

    /** Whether the value is computed outside the loop. */
    public boolean isInvariant(Value value) {
        return !(value instanceof Instruction instruction && contains(instruction.block()));
    }

    /** The blocks of the loop that branch to the header, each once. */
    public List<Block> latches() {
        List<Block> latches = new ArrayList<>(1);
        for (int i = 0; i < header.predecessorCount(); i++) {
            if (contains(header.predecessor(i))) {
                latches.add(header.predecessor(i));
            }
        }
        return latches.size() == 1 ? latches : new ArrayList<>(new LinkedHashSet<>(latches));
    }

    /** The only block that enters the loop, if it branches nowhere else. */
    public @Nullable Block preheader() {
        Block entering = null;
        for (int i = 0; i < header.predecessorCount(); i++) {
            Block predecessor = header.predecessor(i);
            if (!contains(predecessor)) {
                if (entering != null) {
                    return null;
                }
                entering = predecessor;
            }
        }
        return entering != null && entering.successorCount() == 1 ? entering : null;
    }

    /** The blocks of the loop that have a successor outside it, in reverse post-order. */
    public List<Block> exitingBlocks() {
        forest.findExits();
        return Collections.unmodifiableList(exitingBlocks);
    }

    /** The blocks outside the loop that it branches to, each once. */
    public List<Block> exitBlocks() {
        Set<Block> exits = new LinkedHashSet<>();
        for (Block block : exitingBlocks()) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (!contains(block.successor(i))) {
                    exits.add(block.successor(i));
                }
            }
        }
        return new ArrayList<>(exits);
    }

    @Override
    public String toString() {
        return "loop at " + header;
    }
}
