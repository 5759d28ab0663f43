package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.ir.Instruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings the pressure of one bank down to a limit, by Belady's rule: when a register is needed, the value whose next use is
 * furthest leaves it (Braun and Hack, CC 2009). A value is saved only if its home is stale, and constants are made again.
 *
 * <p>It departs from the paper in three ways, so that no edge needs splitting and no block needs a set of all live values.
 * Where paths meet, only what is in registers on all of them stays. Distances come from {@link NextUses}. And what a loop
 * keeps in registers is settled late: a value that has to leave, and that the loop has not touched so far, turns out to
 * have left before the loop. The save of a value that a loop does not write goes before it too.
 *
 * <p>A restore writes the register that the value had; {@link Webs} then gives each piece of its life one of its own.
 */
final class SpillByPressure {
    /** In instructions. Reloads from memory that are so close go together, and wait once. */
    private static final int BATCH_LENGTH = 96;

    /** A larger batch would push out more values, which must then be saved, than it saves waits. */
    private static final int BATCH_DWORDS = 32;

    /** A reload joins a batch only at the cost of values that are needed so many times later. */
    private static final int BATCH_MARGIN = 2;

    /** Only so many instructions of a loop are searched for what to restore before it, which keeps deep nests linear. */
    private static final int LONGEST_SURVEY = 4096;

    /** Spill code leaves no more loops than this, for the same reason. */
    private static final int MOST_LOOPS_LEFT = 8;

    /** A value that is cheaper to evict counts as so many times further away: one that needs no save, and a constant. */
    private static final int CLEAN_WEIGHT = 2;

    private static final int CONSTANT_WEIGHT = 8;

    /** So does one that has been evicted before. Otherwise all sums of a loop take turns, and each needs a home. */
    private static final int SPILLED_WEIGHT = 4;

    /** Callees preserve registers in runs of this length. */
    private static final int WIDEST_ACROSS_CALL = 8;

    private final MachineFunction function;
    private final Bank bank;
    private final RegisterSupply supply;
    private final int limit;
    private final Lifetimes lives;
    private final NextUses uses;
    private final SpillCode spills;
    private final IntLists predecessors;
    private final @Nullable LoopSpan[] loops;
    private final Residents residents;

    /**
     * The units that had to be restored at a back edge, since they are out for part of each round. A second plan leaves
     * them out at the header, so that their lives do not wrap round the loop, where they would be hard to place.
     */
    private final BitSet visitors;

    // By unit: when it is next read; where its register was last accessed; where it last left; the last position at
    // which it may not leave;
    // the start of the last loop before which it was saved; the last instruction that wrote it.
    private final int[] due;
    private final int[] touchedAt;
    private final int[] evictedAt;
    private final int[] pinnedAt;
    private final int[] savedBefore;
    private final @Nullable Instruction[] origins;

    /** By unit, the newest first: pairs of positions between which it turned out not to have been in a register. */
    private final IntLists absences;

    // By block: the residents at its start if it is a header, and at its end; its new code; what goes before its
    // branch.
    private final int[] @Nullable [] entries;
    private final int[] @Nullable [] exits;
    private final InstructionList[] bodies;
    private final InstructionList[] tails;

    // The point at hand.
    private MachineBlock block;
    private InstructionList code = new InstructionList(0);
    private int position;
    private int restores;

    /** The loop whose preheader this is. What leaves here starts each round outside, so it is judged as in the loop. */
    private @Nullable LoopSpan loopAhead;

    private SpillByPressure(
            MachineFunction function, RegisterSupply supply, Lifetimes lives, NextUses uses, BitSet visitors) {
        this.visitors = visitors;
        this.function = function;
        this.bank = supply.bank();
        this.supply = supply;
        limit = supply.limit();
        this.lives = lives;
        this.uses = uses;
        spills = new SpillCode(function, uses);
        predecessors = function.predecessors(bank);
        loops = LoopSpan.find(function, bank, predecessors, lives.intervals);
        int units = function.unitCount();
        residents = new Residents(units);
        due = new int[units];
        touchedAt = new int[units];
        evictedAt = new int[units];
        pinnedAt = new int[units];
        savedBefore = new int[units];
        origins = new Instruction[units];
        absences = new IntLists(units, 0);
        int blocks = function.blocks().size();
        entries = new int[blocks][];
        exits = new int[blocks][];
        bodies = new InstructionList[blocks];
        tails = new InstructionList[blocks];
        Arrays.setAll(tails, _ -> new InstructionList(0));
        block = function.entry();
    }

    /** Decides on the spill code, and changes no instruction yet. */
    static SpillByPressure plan(
            MachineFunction function, RegisterSupply supply, Lifetimes lives, NextUses uses, BitSet visitors) {
        SpillByPressure spiller = new SpillByPressure(function, supply, lives, uses, visitors);
        spiller.walk();
        return spiller;
    }

    SpillCode spills() {
        return spills;
    }

    private void walk() {
        int[] fixed = supply.fixedByPosition(lives.intervals);
        for (MachineBlock next : function.blocks()) {
            function.checkCancelled();
            enter(next);
            MachineInstruction[] old = block.code();
            code = new InstructionList(old.length);
            for (int index = 0; index < old.length; index++) {
                position += LiveIntervals.STEP;
                int room = limit - supply.crowdingAt(old[index]);
                restoreSources(old, index, room - fixed[position]);
                makeRoomForResults(old[index], room - fixed[position + 1]);
                code.add(old[index]);
            }
            bodies[block.index()] = code;
            leave();
        }
    }

    void apply() {
        for (MachineBlock each : function.blocks()) {
            each.setInstructions(bodies[each.index()]);
            int end = bank == Bank.SGPR
                    ? LaneChanges.firstBranch(each.code())
                    : LaneChanges.endOfLaneCode(function, each);
            each.instructions().addAll(end, tails[each.index()]);
        }
    }

    private void enter(MachineBlock next) {
        block = next;
        position = lives.intervals.blockStart(block.index());
        List<MachineBlock> successors = block.successors(bank);
        LoopSpan following =
                successors.size() == 1 ? loops[successors.getFirst().index()] : null;
        loopAhead = following != null && following.preheader == block ? following : null;
        meetPredecessors();
        for (int index = 0; index < residents.size(); index++) {
            due[residents.get(index)] = uses.due(residents.get(index), position, loops[block.index()]);
        }
        if (loops[block.index()] instanceof LoopSpan loop && loop.start == position) {
            enterLoop(loop);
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
            boolean isDirty = holds(exit, unit, true);
            if ((isDirty || holds(exit, unit, false)) && !wasAbsent(unit, endOf(predecessor))) {
                residents.put(unit, isDirty || residents.isDirty(unit));
            } else {
                residents.remove(unit);
            }
        }
    }

    private static boolean holds(int[] snapshot, int unit, boolean isDirty) {
        return Arrays.binarySearch(snapshot, Residents.entry(unit, isDirty)) >= 0;
    }

    private void saveDropped(MachineBlock predecessor, int[] exit) {
        for (int index = 0; index < exit.length; index++) {
            int unit = Residents.unitOf(exit[index]);
            if (Residents.isDirtyEntry(exit[index])
                    && !residents.has(unit)
                    && lives.isLive(unit, position)
                    && !wasAbsent(unit, endOf(predecessor.index()))) {
                save(unit, predecessor, tails[predecessor.index()]);
                exit[index] = Residents.entry(unit, false);
            }
        }
    }

    private int endOf(int blockIndex) {
        return lives.intervals.blockStart(blockIndex + 1) - 1;
    }

    private boolean wasAbsent(int unit, int at) {
        for (int link = absences.first(unit); link != IntLists.END && absences.element(link) >= at; ) {
            link = absences.next(link);
            if (absences.element(link) <= at) {
                return true;
            }
            link = absences.next(link);
        }
        return false;
    }

    private void enterLoop(LoopSpan loop) {
        if (loop.preheader != null && !(spills.spilled().isEmpty() && visitors.isEmpty())) {
            restoreBefore(loop, loop.preheader);
        }
        entries[block.index()] = residents.snapshot();
        for (int index = 0; index < residents.size(); index++) {
            int unit = residents.get(index);
            residents.put(unit, residents.isDirty(unit) || uses.isWritten(unit, loop.start, loop.end));
        }
    }

    /** Brings back what the loop reads, in the order of need, in place of what it does not read. */
    private void restoreBefore(LoopSpan loop, MachineBlock preheader) {
        MachineBlock header = block;
        block = preheader;
        code = tails[preheader.index()];
        position = loop.start - 1;
        for (int held : residents.snapshot()) {
            if (visitors.get(Residents.unitOf(held))) {
                evict(Residents.unitOf(held));
            }
        }
        int left = LONGEST_SURVEY;
        for (int index = header.index(); left > 0 && lives.intervals.blockStart(index) < loop.end; index++) {
            MachineInstruction[] body = function.blocks().get(index).code();
            for (int at = 0; at < body.length && left > 0; at++) {
                left = restoreEarly(body[at], loop.start, loop.start, limit, NextUses.LOOP_EXIT / 2) ? left - 1 : 0;
            }
        }
        block = header;
        position = loop.start;
    }

    /** At a back edge, the registers and homes must be as the header took them to be. */
    private void leave() {
        position = endOf(block.index());
        code = tails[block.index()];
        for (MachineBlock successor : block.successors(bank)) {
            if (successor.index() <= block.index()) {
                returnTo(lives.intervals.blockStart(successor.index()), requireNonNull(entries[successor.index()]));
            }
        }
        boolean isOnGraph = block.index() == 0 || predecessors.first(block.index()) != IntLists.END;
        exits[block.index()] = isOnGraph ? residents.snapshot() : null;
    }

    private void returnTo(int start, int[] entry) {
        int missing = 0;
        for (int held : entry) {
            int unit = Residents.unitOf(held);
            if (!wasAbsent(unit, start)) {
                pinnedAt[unit] = position;
                missing += residents.has(unit) ? 0 : 1;
            }
        }
        for (int held : residents.snapshot()) {
            int unit = Residents.unitOf(held);
            boolean isExpected = (holds(entry, unit, true) || holds(entry, unit, false)) && !wasAbsent(unit, start);
            if (!isExpected && lives.isLive(unit, start)) {
                clean(unit);
            } else if (!isExpected && !lives.isLive(unit, position)) {
                residents.remove(unit);
            }
        }
        evictDownTo(limit - missing, 0);
        for (int held : entry) {
            int unit = Residents.unitOf(held);
            if (!residents.has(unit) && !wasAbsent(unit, start)) {
                restore(unit, null);
                visitors.set(unit);
            }
        }
    }

    private void restoreSources(MachineInstruction[] old, int at, int room) {
        MachineInstruction instruction = old[at];
        int missing = 0;
        boolean reloads = false;
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    missing += residents.has(unit) || pinnedAt[unit] == position ? 0 : 1;
                    reloads |= !residents.has(unit) && !uses.hasRecipe(unit);
                    pinnedAt[unit] = position;
                    touchedAt[unit] = position;
                }
            }
        }
        evictDownTo(room - missing, 0);
        for (int index = instruction.resultCount(); missing > 0 && index < instruction.operandCount(); index++) {
            if (tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    if (!residents.has(unit)) {
                        restore(unit, instruction.origin());
                    }
                }
            }
        }
        if (reloads && supply.spillsToMemory()) {
            completeBatch(old, at, room);
        }
    }

    private void completeBatch(MachineInstruction[] old, int at, int room) {
        boolean fits = !old[at].is(Flag.CALL);
        int most = restores + BATCH_DWORDS;
        for (int ahead = 1; fits && restores < most && ahead < Math.min(BATCH_LENGTH, old.length - at); ahead++) {
            int distance = ahead * LiveIntervals.STEP;
            fits = !old[at + ahead].is(Flag.CALL)
                    && restoreEarly(old[at + ahead], position, position + distance, room, BATCH_MARGIN * distance);
        }
    }

    /**
     * Restores the sources of a later instruction that are live at {@code from} and not written before {@code until}, at
     * the cost of values that are at least so far away. Returns whether there was room.
     */
    private boolean restoreEarly(MachineInstruction later, int from, int until, int room, int leastDistance) {
        for (int index = later.resultCount(); index < later.operandCount(); index++) {
            if (!(tracked(later, index) instanceof Registers source)) {
                continue;
            }
            for (int unit = source.unit(); unit < source.end(); unit++) {
                boolean isWanted =
                        !residents.has(unit) && lives.isLive(unit, from) && !uses.isWritten(unit, from, until);
                if (isWanted && !(from == until ? visitors.get(unit) : uses.hasRecipe(unit))) {
                    if (!evictDownTo(room - (source.end() - unit), leastDistance)) {
                        return false;
                    }
                    restore(unit, later.origin());
                    due[unit] = uses.due(unit, position, loops[lives.intervals.blockAt(from)]);
                }
            }
        }
        return true;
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
            if (tracked(instruction, index) instanceof Registers result) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    missing += residents.has(unit) ? 0 : 1;
                    pinnedAt[unit] = position;
                }
            }
        }
        evictDownTo(room - missing, 0);
        if (clobbersEarly) {
            releaseSources(instruction);
        }
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (tracked(instruction, index) instanceof Registers result) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    residents.put(unit, true);
                    touchedAt[unit] = position;
                    origins[unit] = instruction.origin();
                    release(unit);
                }
            }
        }
    }

    private void releaseSources(MachineInstruction instruction) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (tracked(instruction, index) instanceof Registers source) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    release(unit);
                }
            }
        }
    }

    /** Lets an operand of the instruction at hand go if it is dead, and leave if need be. */
    private void release(int unit) {
        pinnedAt[unit] = 0;
        if (lives.outlives(unit, position)) {
            due[unit] = uses.due(unit, position, loops[block.index()]);
        } else {
            residents.remove(unit);
        }
    }

    private void evictForCall(MachineInstruction call) {
        for (int held : residents.snapshot()) {
            if (function.whole(Residents.unitOf(held)).dwords() > WIDEST_ACROSS_CALL) {
                evict(Residents.unitOf(held));
            }
        }
        evictDownTo(supply.limitAcross(call) - supply.crowdingAt(call), 0);
    }

    private @Nullable Registers tracked(MachineInstruction instruction, int index) {
        return instruction.operand(index) instanceof Registers operand
                        && operand.bank() == bank
                        && operand.isVirtual()
                        && !function.frame().isWaveWide(operand.unit())
                ? operand
                : null;
    }

    /** Returns whether enough values were at least so far away. The dwords of a tuple that are read together go together. */
    private boolean evictDownTo(int size, int leastDistance) {
        while (residents.size() > size) {
            int victim = furthest(leastDistance);
            if (victim < 0) {
                return false;
            }
            Registers whole = function.whole(victim);
            for (int unit = whole.unit(), when = due[victim]; unit < whole.end(); unit++) {
                if (residents.has(unit) && due[unit] == when && pinnedAt[unit] != position) {
                    evict(unit);
                }
            }
        }
        return true;
    }

    private int furthest(int leastDistance) {
        int victim = -1;
        long greatest = Long.MIN_VALUE;
        for (int index = 0; index < residents.size(); index++) {
            int unit = residents.get(index);
            if (pinnedAt[unit] != position && (leastDistance == 0 || due[unit] - position >= leastDistance)) {
                long gain = gainOfEvicting(unit);
                victim = gain > greatest ? unit : victim;
                greatest = Math.max(greatest, gain);
            }
        }
        return victim;
    }

    /** For how long it frees a register, weighted by how little that costs. */
    private long gainOfEvicting(int unit) {
        long distance = (long) due[unit] - position;
        boolean needsSave = residents.isDirty(unit);
        LoopSpan loop = loopAhead != null ? loopAhead : loops[block.index()];
        if (loop != null) {
            needsSave = uses.isWritten(unit, loop.start, loop.end) && (needsSave || loopAhead != null);
            boolean leavesForGood = touchedAt[unit] < loop.start && due[unit] > loop.start;
            distance += leavesForGood ? loop.end - uses.lastRead(unit, loop) : 0;
        }
        int weight = uses.hasRecipe(unit) ? CONSTANT_WEIGHT : needsSave ? 1 : CLEAN_WEIGHT;
        return distance * weight * (evictedAt[unit] > (loop == null ? 0 : loop.start) ? SPILLED_WEIGHT : 1);
    }

    private void evict(int unit) {
        LoopSpan untouched = null;
        LoopSpan loop = loops[block.index()];
        for (int left = 0;
                left < MOST_LOOPS_LEFT && loop != null && loop.preheader != null && touchedAt[unit] < loop.start;
                left++) {
            untouched = loop;
            loop = loop.parent;
        }
        if (untouched == null) {
            clean(unit);
        } else {
            MachineBlock preheader = requireNonNull(untouched.preheader);
            if (holds(requireNonNull(entries[untouched.header.index()]), unit, true)) {
                save(unit, preheader, tails[preheader.index()]);
            }
            absences.add(unit, untouched.start);
            absences.add(unit, position);
        }
        spills.spilled().set(unit);
        evictedAt[unit] = position;
        residents.remove(unit);
    }

    private void clean(int unit) {
        if (residents.isDirty(unit)) {
            save(unit, block, code);
            residents.put(unit, false);
        }
    }

    /** Saves a unit in {@code there}, which is code of {@code in}, or else before the loops around that do not write it. */
    private void save(int unit, MachineBlock in, InstructionList there) {
        InstructionList where = there;
        int before = 0;
        LoopSpan loop = loops[in.index()];
        for (int left = 0;
                left < MOST_LOOPS_LEFT && loop != null && loop.preheader != null;
                left++, loop = loop.parent) {
            if (uses.isWritten(unit, loop.start, loop.end)) {
                break;
            }
            where = tails[loop.preheader.index()];
            before = loop.start;
        }
        if (before == 0 || savedBefore[unit] != before) {
            spills.save(
                    unit, function.whole(unit).dword(unit - function.whole(unit).unit()), where, origins[unit]);
        }
        savedBefore[unit] = before;
        touchedAt[unit] = position;
    }

    private void restore(int unit, @Nullable Instruction origin) {
        spills.restore(
                unit, function.whole(unit).dword(unit - function.whole(unit).unit()), code, origin);
        residents.put(unit, false);
        touchedAt[unit] = position;
        restores++;
    }
}
