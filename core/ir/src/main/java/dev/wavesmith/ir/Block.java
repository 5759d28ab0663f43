package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A basic block. Its users are the terminators that branch to it; a phi that names it is not one. */
public final class Block extends LocalValue implements Iterable<Instruction> {
    Function function;

    @Nullable
    Block previous;

    @Nullable
    Block next;

    @Nullable
    Instruction first;

    @Nullable
    Instruction last;

    private boolean erased;
    private boolean ordered;

    /** Debug records that lost the last instruction, and wait for the next one to be appended. */
    private @Nullable List<DebugRecord> trailingRecords;

    Block(Function function) {
        super(Type.LABEL);
        this.function = function;
    }

    @Override
    public Function function() {
        return function;
    }

    /** The next block in layout order. */
    public @Nullable Block next() {
        return next;
    }

    public @Nullable Block previous() {
        return previous;
    }

    public boolean isEmpty() {
        return first == null;
    }

    @Internal
    public boolean isErased() {
        return erased;
    }

    public Instruction first() {
        if (first == null) {
            throw absent("the block is empty");
        }
        return first;
    }

    public Instruction last() {
        if (last == null) {
            throw absent("the block is empty");
        }
        return last;
    }

    public boolean hasTerminator() {
        return last != null && last.opcode().isTerminator();
    }

    public Instruction terminator() {
        Instruction terminator = last;
        if (terminator == null || !terminator.opcode.isTerminator()) {
            throw new IllegalStateException(this + " has no terminator");
        }
        return terminator;
    }

    public Instruction firstNonPhi() {
        Instruction instruction = first;
        while (instruction != null && instruction.opcode() == Opcode.PHI) {
            instruction = instruction.next;
        }
        return Objects.requireNonNull(instruction, "the block has no terminator");
    }

    /** A snapshot of the phis. */
    public List<Instruction> phis() {
        List<Instruction> phis = new ArrayList<>();
        for (Instruction phi = first; phi != null && phi.opcode() == Opcode.PHI; phi = phi.next) {
            phis.add(phi);
        }
        return phis;
    }

    /** A snapshot of the instructions. */
    public List<Instruction> instructions() {
        List<Instruction> instructions = new ArrayList<>();
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            instructions.add(instruction);
        }
        return instructions;
    }

    /**
     * Visits the instructions in order. The loop may erase any of them, and move the current one; it does not see what
     * it inserts before or right after the current one.
     */
    @Override
    public Iterator<Instruction> iterator() {
        return new Iterator<>() {
            private @Nullable Instruction upcoming = first;

            @Override
            public boolean hasNext() {
                return upcoming != null && (upcoming.block != null || skipErased());
            }

            @Override
            public Instruction next() {
                Instruction current = hasNext() ? upcoming : null;
                if (current == null) {
                    throw new NoSuchElementException();
                }
                upcoming = current.next;
                return current;
            }

            private boolean skipErased() {
                while (upcoming != null && upcoming.isErased()) {
                    upcoming = upcoming.next;
                }
                return upcoming != null;
            }
        };
    }

    public int successorCount() {
        return last == null ? 0 : last.successorCount();
    }

    public Block successor(int index) {
        return last().successor(index);
    }

    /** A snapshot with one entry for each edge, so a block may be in it twice. */
    public List<Block> successors() {
        Block[] successors = new Block[successorCount()];
        for (int i = 0; i < successors.length; i++) {
            successors[i] = successor(i);
        }
        return Arrays.asList(successors);
    }

    public int predecessorCount() {
        return useCount();
    }

    public Block predecessor(int index) {
        return user(index).block();
    }

    /** A snapshot with one entry for each edge, as a phi has. */
    public List<Block> predecessors() {
        Block[] predecessors = new Block[useCount()];
        for (int i = 0; i < predecessors.length; i++) {
            predecessors[i] = predecessor(i);
        }
        return Arrays.asList(predecessors);
    }

    /** Makes the phis take from {@code replacement} what they took from {@code old}. */
    @Internal
    public void replacePhiPredecessor(Block old, Block replacement) {
        for (Instruction phi = first; phi != null && phi.opcode() == Opcode.PHI; phi = phi.next) {
            for (int i = 0; i < phi.operandCount(); i++) {
                if (phi.incomingBlock(i) == old) {
                    phi.setIncomingBlock(i, replacement);
                }
            }
        }
    }

    /** Drops from each phi the entry for one edge from {@code predecessor}. */
    @Internal
    public void removePhiPredecessor(Block predecessor) {
        for (Instruction phi = first; phi != null && phi.opcode() == Opcode.PHI; phi = phi.next) {
            int index = phi.anyIncomingIndex(predecessor);
            if (index >= 0) {
                phi.removeIncoming(index);
            }
        }
    }

    /** Appends an instruction that is in no block, and returns it. */
    @Internal
    public Instruction append(Instruction instruction) {
        link(instruction, null);
        return instruction;
    }

    /**
     * Moves {@code start} and all after it to a new block, which this one then branches to. Phis are kept right. Allocas of a
     * constant size stay in the entry, since anywhere else they would grow the stack at run time.
     */
    @Internal
    public Block splitBefore(Instruction start, String name) {
        Block tail = function.addBlockAfter(this, name);
        tail.takeInstructionsFrom(start);
        if (previous == null && function.census.mayHave(Opcode.ALLOCA)) {
            for (Instruction instruction : tail) {
                if (instruction != start
                        && instruction.is(Opcode.ALLOCA)
                        && instruction.operand(0) instanceof Constant) {
                    instruction.moveToEnd(this);
                }
            }
        }
        append(new Instruction(Opcode.BR, Type.VOID, tail)).copyLocationFrom(start);
        return tail;
    }

    /**
     * Appends {@code start} and the rest of its block, with their debug records. The phis of that block's successors
     * then name this block.
     */
    @Internal
    public void takeInstructionsFrom(Instruction start) {
        Block source = start.block();
        Instruction instruction = start;
        while (instruction != null) {
            Instruction following = instruction.next;
            source.unlink(instruction);
            link(instruction, null);
            instruction = following;
        }
        for (int i = 0; i < successorCount(); i++) {
            successor(i).replacePhiPredecessor(source, this);
        }
    }

    /** Moves this block in the layout; with null, to the front. */
    @Internal
    public void moveAfter(@Nullable Block previous) {
        if (previous != this) {
            function.unlink(this);
            function.link(this, previous);
        }
    }

    /**
     * Deletes the block. The phis of its successors lose their entries for it, and remaining uses of its instructions
     * become poison. Whatever still branches here must be erased too.
     */
    @Internal
    public void erase() {
        for (int i = 0; i < successorCount(); i++) {
            successor(i).removePhiPredecessor(this);
        }
        while (last != null) {
            Instruction instruction = last;
            if (instruction.hasUses()) {
                instruction.replaceAllUsesWith(function.module().constants().poison(instruction.type()));
            }
            instruction.setDebugRecords(List.of());
            instruction.erase();
        }
        function.unlink(this);
        erased = true;
    }

    void collect(Opcode opcode, List<Instruction> found) {
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            if (instruction.opcode() == opcode) {
                found.add(instruction);
            }
        }
    }

    /** Gives the instructions consecutive ids, and returns the next one. */
    int renumber(int firstId) {
        int next = firstId;
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            instruction.order = next;
            instruction.id = next++;
        }
        ordered = true;
        return next;
    }

    /** Numbers the instructions in order, unless they still are. */
    void ensureOrdered() {
        if (!ordered) {
            order();
        }
    }

    private void order() {
        int order = 0;
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            instruction.order = order++;
        }
        ordered = true;
    }

    void link(Instruction instruction, @Nullable Instruction before) {
        if (instruction.block != null) {
            throw new IllegalStateException(instruction + " is in a block already");
        }
        Instruction after = before == null ? last : before.previous;
        instruction.block = this;
        instruction.previous = after;
        instruction.next = before;
        if (after == null) {
            first = instruction;
        } else {
            after.next = instruction;
        }
        if (before == null) {
            last = instruction;
            if (trailingRecords != null) {
                instruction.prependDebugRecords(trailingRecords);
                trailingRecords = null;
            }
        } else {
            before.previous = instruction;
        }
        if (instruction.id < 0) {
            instruction.id = function.nextValueId();
        }
        function.census.add(instruction);
        noteChange(instruction.opcode.isTerminator());
        instruction.touch();
        ordered = false;
    }

    /** Leaves the instruction's own {@code next} alone, so that an iterator can step over it. */
    void unlink(Instruction instruction) {
        if (instruction.previous == null) {
            first = instruction.next;
        } else {
            instruction.previous.next = instruction.next;
        }
        if (instruction.next == null) {
            last = instruction.previous;
        } else {
            instruction.next.previous = instruction.previous;
        }
        instruction.block = null;
        noteChange(instruction.opcode.isTerminator());
    }

    void noteChange(boolean changesEdges) {
        if (changesEdges) {
            function.revisions.changeControlFlow();
        }
        function.revisions.change();
    }

    /** Unlinks the instruction, and keeps its debug records at the place it leaves. */
    void unlinkLeavingRecords(Instruction instruction) {
        if (instruction.hasDebugRecords()) {
            List<DebugRecord> records = instruction.debugRecords();
            instruction.setDebugRecords(List.of());
            if (instruction.next != null) {
                instruction.next.prependDebugRecords(records);
            } else {
                List<DebugRecord> joined = new ArrayList<>(records);
                joined.addAll(trailingRecords == null ? List.of() : trailingRecords);
                trailingRecords = joined;
            }
        }
        unlink(instruction);
    }

    /** For {@link Function#releaseBody}. */
    void cutLinks() {
        while (first instanceof Instruction instruction) {
            first = instruction.next;
            instruction.cutLinks();
        }
        last = null;
        previous = null;
        next = null;
        cutUsers();
    }
}
