package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows a walk down the dominator tree, and knows the writes that may have run since any instruction that dominates
 * the current one. They form a list that shares its tail with the lists of the dominators.
 */
final class MemoryHistory {
    private static final int MAX_WRITES = 32;
    private static final int MAX_BLOCKS = 32;

    /** One write after all of {@code earlier}. Without a writer, anything may have been written. */
    private record State(
            @Nullable Instruction writer, @Nullable State earlier) {}

    private final DominatorTree dominators;
    private final AliasAnalysis aliases;
    private final @Nullable State[] afterInstruction;
    private final @Nullable State[] afterBlock;
    private final @Nullable Block[] lastSearch;
    private final List<@Nullable List<Instruction>> writers;
    private State current = new State(null, null);

    MemoryHistory(Function function, DominatorTree dominators) {
        this.dominators = dominators;
        this.aliases = new AliasAnalysis(function.module());
        this.afterInstruction = new State[function.valueIdBound()];
        this.afterBlock = new State[function.blockIdBound()];
        this.lastSearch = new Block[function.blockIdBound()];
        this.writers = new ArrayList<>(Collections.nCopies(function.blockIdBound(), null));
    }

    void enter(Block block) {
        Block dominator = dominators.immediateDominator(block);
        if (dominator != null) {
            current = Objects.requireNonNull(afterBlock[dominator.id()]);
            if (block.predecessorCount() > 1 && !addWritesBetween(dominator, block)) {
                current = new State(null, null);
            }
        }
    }

    void leave(Block block) {
        afterBlock[block.id()] = current;
    }

    /** Steps over an instruction that reads or writes memory. */
    void pass(Instruction instruction) {
        if (instruction.mayWriteMemory()) {
            current = new State(instruction, current);
        }
        afterInstruction[instruction.id()] = current;
    }

    /** Whether what {@code reader} reads is as it was just after a dominating instruction. */
    @SuppressWarnings("ReferenceEquality")
    boolean isUnchangedSince(Instruction earlier, Instruction reader) {
        State state = current;
        for (int step = 0; state != afterInstruction[earlier.id()]; step++) {
            if (state.writer == null
                    || state.earlier == null
                    || step == MAX_WRITES
                    || aliases.mayModify(state.writer, reader)) {
                return aliases.isInvariant(reader);
            }
            state = state.earlier;
        }
        return true;
    }

    /** Returns false if there is too much between the two to look at. */
    private boolean addWritesBetween(Block dominator, Block join) {
        List<Block> between = new ArrayList<>();
        addPredecessors(join, dominator, join, between);
        int writeCount = 0;
        for (int i = 0; i < between.size(); i++) {
            List<Instruction> writes = writersOf(between.get(i));
            writeCount += writes.size();
            if (between.size() > MAX_BLOCKS || writeCount > MAX_WRITES) {
                return false;
            }
            for (Instruction writer : writes) {
                current = new State(writer, current);
            }
            addPredecessors(between.get(i), dominator, join, between);
        }
        return true;
    }

    private void addPredecessors(Block block, Block dominator, Block join, List<Block> found) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block predecessor = block.predecessor(i);
            if (predecessor != dominator && lastSearch[predecessor.id()] != join) {
                lastSearch[predecessor.id()] = join;
                found.add(predecessor);
            }
        }
    }

    private List<Instruction> writersOf(Block block) {
        List<Instruction> found = writers.get(block.id());
        if (found == null) {
            found = new ArrayList<>();
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.mayWriteMemory()) {
                    found.add(instruction);
                }
            }
            writers.set(block.id(), found);
        }
        return found;
    }
}
