package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes the registers agree along the edges of the graph, without splitting any. Where paths meet, only what is in registers
 * on all of them stays, and each saves the rest. Before a loop, what it reads is brought back. At a back edge, registers and
 * homes are put as the header took them to be.
 */
final class SpillAtEdges {
    /** Only so many instructions of a loop are searched for what to restore before it, which keeps deep nests linear. */
    private static final int LONGEST_SURVEY = 4096;

    private final MachineFunction function;
    private final Bank bank;
    private final int limit;
    private final Lifetimes lives;
    private final NextUses uses;
    private final IntLists predecessors;
    private final Evictions state;
    private final Residents residents;

    /**
     * The units that had to be restored at a back edge, since they are out for part of each round. A second plan leaves
     * them out at the header, so that their lives do not wrap round the loop, where they would be hard to place.
     */
    private final BitSet visitors;

    /** By block: the residents at its end. */
    private final int[] @Nullable [] exits;

    // The block at hand, and its start or its end.
    private MachineBlock block;
    private int position;

    SpillAtEdges(MachineFunction function, RegisterSupply supply, Lifetimes lives, NextUses uses, BitSet visitors) {
        this.function = function;
        this.lives = lives;
        this.uses = uses;
        this.visitors = visitors;
        bank = supply.bank();
        limit = supply.limit();
        predecessors = function.predecessors(bank);
        state = new Evictions(
                function, bank, lives, uses, LoopSpan.find(function, bank, predecessors, lives.intervals));
        residents = state.residents;
        exits = new int[function.blocks().size()][];
        block = function.entry();
    }

    Evictions state() {
        return state;
    }

    /** Sets up the state at the start of a block, whose new code is {@code body}. Blocks are entered in their order. */
    void enter(MachineBlock next, InstructionList body) {
        block = next;
        position = lives.intervals.blockStart(block.index());
        state.moveTo(block, body, position);
        meetPredecessors();
        findNextUses();
        if (state.loops[block.index()] instanceof LoopSpan loop && loop.start == position) {
            if (loop.preheader != null && !(state.spills.spilled().isEmpty() && visitors.isEmpty())) {
                state.moveTo(loop.preheader, state.tails[loop.preheader.index()], position - 1);
                prepareFor(loop);
                state.moveTo(block, body, position);
                findNextUses();
            }
            state.entries[block.index()] = residents.snapshot();
            for (int index = 0; index < residents.size(); index++) {
                int unit = residents.get(index);
                residents.put(unit, residents.isDirty(unit) || uses.isWritten(unit, loop.start, loop.end));
            }
        }
    }

    private void findNextUses() {
        for (int index = 0; index < residents.size(); index++) {
            state.findNextUse(residents.get(index));
        }
    }

    /** Keeps what all earlier predecessors hold, and has each save the rest. */
    private void meetPredecessors() {
        residents.clear();
        boolean isFirst = true;
        for (int link = predecessors.first(block.index()); link != IntLists.END; link = predecessors.next(link)) {
            if (exits[predecessors.element(link)] instanceof int[] exit) {
                meet(predecessors.element(link), exit, isFirst);
                isFirst = false;
            }
        }
        for (int link = predecessors.first(block.index()); link != IntLists.END; link = predecessors.next(link)) {
            if (exits[predecessors.element(link)] instanceof int[] exit) {
                saveDropped(function.blocks().get(predecessors.element(link)), exit);
            }
        }
    }

    private void meet(int predecessor, int[] exit, boolean isFirst) {
        for (int index = 0; isFirst && index < exit.length; index++) {
            if (lives.isLive(Residents.unitOf(exit[index]), position)) {
                residents.put(Residents.unitOf(exit[index]), false);
            }
        }
        for (int index = residents.size() - 1; index >= 0; index--) {
            int unit = residents.get(index);
            boolean isDirty = Residents.holds(exit, unit, true);
            if ((isDirty || Residents.holds(exit, unit, false)) && !state.wasAbsent(unit, endOf(predecessor))) {
                residents.put(unit, isDirty || residents.isDirty(unit));
            } else {
                residents.remove(unit);
            }
        }
    }

    private void saveDropped(MachineBlock predecessor, int[] exit) {
        for (int index = 0; index < exit.length; index++) {
            int unit = Residents.unitOf(exit[index]);
            if (Residents.isDirtyEntry(exit[index])
                    && !residents.has(unit)
                    && lives.isLive(unit, position)
                    && !state.wasAbsent(unit, endOf(predecessor.index()))) {
                state.save(unit, predecessor, state.tails[predecessor.index()]);
                exit[index] = Residents.entry(unit, false);
            }
        }
    }

    private int endOf(int blockIndex) {
        return lives.intervals.blockStart(blockIndex + 1) - 1;
    }

    /** Brings back what the loop reads, in the order of need, in place of what it does not read. */
    private void prepareFor(LoopSpan loop) {
        for (int held : residents.snapshot()) {
            if (visitors.get(Residents.unitOf(held))) {
                state.evict(Residents.unitOf(held));
            }
        }
        int left = LONGEST_SURVEY;
        for (int index = block.index(); left > 0 && lives.intervals.blockStart(index) < loop.end; index++) {
            MachineInstruction[] body = function.blocks().get(index).code();
            for (int at = 0; at < body.length && left > 0; at++) {
                left = restoreSources(body[at]) ? left - 1 : 0;
            }
        }
    }

    /** Returns whether there was room. */
    private boolean restoreSources(MachineInstruction inLoop) {
        for (int index = inLoop.resultCount(); index < inLoop.operandCount(); index++) {
            if (state.tracked(inLoop, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    boolean isWanted = !residents.has(unit) && !visitors.get(unit) && lives.isLive(unit, position);
                    if (isWanted && !state.restoreEarly(unit, source, inLoop, limit, NextUses.LOOP_EXIT / 2)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    void leave() {
        position = endOf(block.index());
        state.moveTo(block, state.tails[block.index()], position);
        for (MachineBlock successor : block.successors(bank)) {
            if (successor.index() <= block.index()) {
                returnTo(
                        lives.intervals.blockStart(successor.index()),
                        requireNonNull(state.entries[successor.index()]));
            }
        }
        boolean isOnGraph = block.index() == 0 || predecessors.first(block.index()) != IntLists.END;
        exits[block.index()] = isOnGraph ? residents.snapshot() : null;
    }

    private void returnTo(int start, int[] entry) {
        int missing = 0;
        for (int held : entry) {
            int unit = Residents.unitOf(held);
            if (!state.wasAbsent(unit, start)) {
                state.pin(unit);
                missing += residents.has(unit) ? 0 : 1;
            }
        }
        for (int held : residents.snapshot()) {
            int unit = Residents.unitOf(held);
            boolean isExpected = (Residents.holds(entry, unit, true) || Residents.holds(entry, unit, false))
                    && !state.wasAbsent(unit, start);
            if (!isExpected && lives.isLive(unit, start)) {
                state.clean(unit);
            } else if (!isExpected && !lives.isLive(unit, position)) {
                residents.remove(unit);
            }
        }
        state.evictDownTo(limit - missing, 0);
        for (int held : entry) {
            int unit = Residents.unitOf(held);
            if (!residents.has(unit) && !state.wasAbsent(unit, start)) {
                state.restore(unit, null);
                visitors.set(unit);
            }
        }
    }
}
