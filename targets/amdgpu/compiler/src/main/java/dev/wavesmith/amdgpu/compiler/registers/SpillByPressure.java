package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import java.util.BitSet;

/**
 * Brings the pressure of one bank down to a limit, by Belady's rule: when a register is needed, the value whose next use is
 * furthest leaves it (Braun and Hack, CC 2009). A value is saved only if its home is stale, and constants are made again.
 *
 * <p>It departs from the paper so that no edge needs splitting and no block needs a set of all live values: see
 * {@link SpillAtEdges} for where paths meet, {@link Evictions} for loops, and {@link NextUses} for distances. A restore
 * writes the register that the value had; {@link Webs} then gives each piece of its life one of its own.
 */
final class SpillByPressure {
    /** In instructions. Reloads from memory that are so close go together, and wait once. */
    private static final int BATCH_LENGTH = 96;

    /** A larger batch would push out more values, which must then be saved, than it saves waits. */
    private static final int BATCH_DWORDS = 32;

    /** A reload joins a batch only at the cost of values that are needed so many times later. */
    private static final int BATCH_MARGIN = 2;

    /** Callees preserve registers in runs of this length. */
    private static final int WIDEST_ACROSS_CALL = 8;

    private final MachineFunction function;
    private final RegisterSupply supply;
    private final Lifetimes lives;
    private final NextUses uses;
    private final SpillAtEdges edges;
    private final Evictions state;
    private final Residents residents;

    /** By block: its new code. */
    private final InstructionList[] bodies;

    /** Of the instruction at hand. */
    private int position;

    private SpillByPressure(
            MachineFunction function, RegisterSupply supply, Lifetimes lives, NextUses uses, BitSet visitors) {
        this.function = function;
        this.supply = supply;
        this.lives = lives;
        this.uses = uses;
        edges = new SpillAtEdges(function, supply, lives, uses, visitors);
        state = edges.state();
        residents = state.residents;
        bodies = new InstructionList[function.blocks().size()];
    }

    /** Decides on the spill code, and changes no instruction yet. */
    static SpillByPressure plan(MachineFunction function, RegisterSupply supply) {
        Lifetimes lives = new Lifetimes(function, supply.bank());
        NextUses uses = new NextUses(function, supply.bank());
        BitSet visitors = new BitSet();
        SpillByPressure first = new SpillByPressure(function, supply, lives, uses, visitors).walk();
        return visitors.isEmpty() ? first : new SpillByPressure(function, supply, lives, uses, visitors).walk();
    }

    SpillCode spills() {
        return state.spills;
    }

    void apply() {
        for (MachineBlock block : function.blocks()) {
            block.setInstructions(bodies[block.index()]);
            int end = supply.bank() == Bank.SGPR
                    ? LaneChanges.firstBranch(block.code())
                    : LaneChanges.endOfLaneCode(function, block);
            block.instructions().addAll(end, state.tails[block.index()]);
        }
        function.forgetLiveness();
    }

    private SpillByPressure walk() {
        int limit = supply.limit();
        int[] fixed = supply.fixedByPosition(lives.intervals);
        for (MachineBlock block : function.blocks()) {
            function.checkCancelled();
            MachineInstruction[] old = block.code();
            InstructionList code = new InstructionList(old.length);
            edges.enter(block, code);
            for (int index = 0; index < old.length; index++) {
                position = state.step();
                int room = limit - supply.crowdingAt(old[index]);
                if (restoreSources(old[index], room - fixed[position]) && supply.spillsToMemory()) {
                    completeBatch(old, index, room - fixed[position]);
                }
                makeRoomForResults(old[index], room - fixed[position + 1]);
                code.add(old[index]);
            }
            bodies[block.index()] = code;
            edges.leave();
        }
        return this;
    }

    /** Returns whether any came from its home. */
    private boolean restoreSources(MachineInstruction instruction, int room) {
        int missing = 0;
        boolean reloads = false;
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (state.tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    missing += state.pin(unit) && !residents.has(unit) ? 1 : 0;
                    reloads |= !residents.has(unit) && !uses.hasRecipe(unit);
                    state.touch(unit);
                }
            }
        }
        state.evictDownTo(room - missing, 0);
        for (int index = instruction.resultCount(); missing > 0 && index < instruction.operandCount(); index++) {
            if (state.tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    if (!residents.has(unit)) {
                        state.restore(unit, instruction.origin());
                    }
                }
            }
        }
        return reloads;
    }

    private void completeBatch(MachineInstruction[] code, int at, int room) {
        int left = code[at].is(Flag.CALL) ? 0 : BATCH_DWORDS;
        for (int ahead = 1; left > 0 && ahead < Math.min(BATCH_LENGTH, code.length - at); ahead++) {
            left -= restoreAhead(code[at + ahead], ahead * LiveIntervals.STEP, room);
        }
    }

    /** Restores the sources of a later instruction, and returns how many; or a whole batch, if no more can follow. */
    private int restoreAhead(MachineInstruction later, int distance, int room) {
        if (later.is(Flag.CALL)) {
            return BATCH_DWORDS;
        }
        int restored = 0;
        for (int index = later.resultCount(); index < later.operandCount(); index++) {
            if (state.tracked(later, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    boolean isWanted = !residents.has(unit)
                            && !uses.hasRecipe(unit)
                            && !uses.isWritten(unit, position, position + distance);
                    if (isWanted && !state.restoreEarly(unit, source, later, room, BATCH_MARGIN * distance)) {
                        return BATCH_DWORDS;
                    }
                    restored += isWanted ? 1 : 0;
                }
            }
        }
        return restored;
    }

    private void makeRoomForResults(MachineInstruction instruction, int room) {
        boolean clobbersEarly = OperandRules.clobbersEarly(instruction.opcode(), function.target());
        if (!clobbersEarly) {
            releaseSources(instruction);
        }
        if (instruction.is(Flag.CALL)) {
            evictForCall(instruction);
        }
        int missing = 0;
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (state.tracked(instruction, index) instanceof Registers result) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    missing += residents.has(unit) ? 0 : 1;
                    state.pin(unit);
                }
            }
        }
        state.evictDownTo(room - missing, 0);
        if (clobbersEarly) {
            releaseSources(instruction);
        }
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (state.tracked(instruction, index) instanceof Registers result) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    state.write(unit, instruction.origin());
                }
            }
        }
    }

    private void releaseSources(MachineInstruction instruction) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (state.tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    state.release(unit);
                }
            }
        }
    }

    private void evictForCall(MachineInstruction call) {
        for (int held : residents.snapshot()) {
            if (function.whole(Residents.unitOf(held)).dwords() > WIDEST_ACROSS_CALL) {
                state.evict(Residents.unitOf(held));
            }
        }
        state.evictDownTo(supply.limitAcross(call) - supply.crowdingAt(call), 0);
    }
}
