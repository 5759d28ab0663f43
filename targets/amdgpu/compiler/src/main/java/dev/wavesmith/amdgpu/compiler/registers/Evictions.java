package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Instruction;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is in the registers of one bank at a point of the spiller's walk, and the moves that change it: which value leaves,
 * where its save goes, and how it comes back.
 *
 * <p>What a loop keeps in registers is settled late. A value that has to leave, and that the loop has not touched so far,
 * turns out to have left before the loop. The save of a value that a loop does not write goes before it too.
 */
final class Evictions {
    /** Spill code leaves no more loops than this, which keeps deep nests linear. */
    private static final int MOST_LOOPS_LEFT = 8;

    /** A value that is cheaper to evict counts as so many times further away: one that needs no save, and a constant. */
    private static final int CLEAN_WEIGHT = 2;

    private static final int CONSTANT_WEIGHT = 8;

    /** So does one that has been evicted before. Otherwise all sums of a loop take turns, and each needs a home. */
    private static final int SPILLED_WEIGHT = 4;

    final Residents residents;
    final SpillCode spills;

    // By block: the innermost loop around it; the residents at its start, if it is a header; what goes before its
    // branch.
    final @Nullable LoopSpan[] loops;
    final int[] @Nullable [] entries;
    final InstructionList[] tails;

    private final MachineFunction function;
    private final Bank bank;
    private final Lifetimes lives;
    private final NextUses uses;

    // By unit: when it is next read; where its register was last accessed; where it last left; the last position at
    // which
    // it may not leave; the start of the last loop before which it was saved; the source of its last write.
    private final int[] due;
    private final int[] touchedAt;
    private final int[] evictedAt;
    private final int[] pinnedAt;
    private final int[] savedBefore;
    private final @Nullable Instruction[] origins;

    /** By unit, the newest first: pairs of positions between which it turned out not to have been in a register. */
    private final IntLists absences;

    // The point at hand.
    private MachineBlock block;
    private InstructionList code = new InstructionList(0);
    private int position;

    /** The loop whose preheader this is. What leaves here starts each round outside, so it is judged as in the loop. */
    private @Nullable LoopSpan loopAhead;

    Evictions(MachineFunction function, Bank bank, Lifetimes lives, NextUses uses, @Nullable LoopSpan[] loops) {
        this.function = function;
        this.bank = bank;
        this.lives = lives;
        this.uses = uses;
        this.loops = loops;
        int units = function.unitCount();
        spills = new SpillCode(function, uses);
        residents = new Residents(units);
        due = new int[units];
        touchedAt = new int[units];
        evictedAt = new int[units];
        pinnedAt = new int[units];
        savedBefore = new int[units];
        origins = new Instruction[units];
        absences = new IntLists(units, 0);
        entries = new int[loops.length][];
        tails = new InstructionList[loops.length];
        Arrays.setAll(tails, _ -> new InstructionList(0));
        block = function.entry();
    }

    /** Goes to a position in a block, whose spill code is added to {@code there}. */
    void moveTo(MachineBlock in, InstructionList there, int at) {
        block = in;
        code = there;
        position = at;
        List<MachineBlock> successors = block.successors(bank);
        LoopSpan following =
                successors.size() == 1 ? loops[successors.getFirst().index()] : null;
        loopAhead = following != null && following.preheader == block ? following : null;
    }

    /** Goes on to the next instruction, and returns its position. */
    int step() {
        position += LiveIntervals.STEP;
        return position;
    }

    /** Keeps a unit from leaving at this position, and returns whether it was free to. */
    boolean pin(int unit) {
        boolean wasFree = pinnedAt[unit] != position;
        pinnedAt[unit] = position;
        return wasFree;
    }

    void touch(int unit) {
        touchedAt[unit] = position;
    }

    void write(int unit, @Nullable Instruction origin) {
        residents.put(unit, true);
        origins[unit] = origin;
        touch(unit);
        release(unit);
    }

    /** Lets an operand of the instruction at hand go if it is dead, and leave if need be. */
    void release(int unit) {
        pinnedAt[unit] = 0;
        if (lives.outlives(unit, position)) {
            findNextUse(unit);
        } else {
            residents.remove(unit);
        }
    }

    void findNextUse(int unit) {
        due[unit] = uses.due(unit, position, loops[block.index()]);
    }

    @Nullable
    Registers tracked(MachineInstruction instruction, int index) {
        return instruction.operand(index) instanceof Registers operand
                        && operand.bank() == bank
                        && operand.isVirtual()
                        && !function.frame().isWaveWide(operand.unit())
                ? operand
                : null;
    }

    boolean wasAbsent(int unit, int at) {
        for (int link = absences.first(unit); link != IntLists.END && absences.element(link) >= at; ) {
            link = absences.next(link);
            if (absences.element(link) <= at) {
                return true;
            }
            link = absences.next(link);
        }
        return false;
    }

    /** Returns whether enough values were at least so far away. The dwords of a tuple that are read together go together. */
    boolean evictDownTo(int size, int leastDistance) {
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

    void evict(int unit) {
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
            if (Residents.holds(requireNonNull(entries[untouched.header.index()]), unit, true)) {
                save(unit, preheader, tails[preheader.index()]);
            }
            absences.add(unit, untouched.start);
            absences.add(unit, position);
        }
        spills.spilled().set(unit);
        evictedAt[unit] = position;
        residents.remove(unit);
    }

    void clean(int unit) {
        if (residents.isDirty(unit)) {
            save(unit, block, code);
            residents.put(unit, false);
        }
    }

    /** Saves a unit in {@code there}, which is code of {@code in}, or else before the loops around that do not write it. */
    void save(int unit, MachineBlock in, InstructionList there) {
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

    void restore(int unit, @Nullable Instruction origin) {
        spills.restore(
                unit, function.whole(unit).dword(unit - function.whole(unit).unit()), code, origin);
        residents.put(unit, false);
        touchedAt[unit] = position;
    }

    /**
     * Restores a unit ahead of its use, with room for the rest of its operand, at the cost of values that are at least so
     * far away. Returns whether there was room.
     */
    boolean restoreEarly(int unit, Registers operand, MachineInstruction user, int room, int leastDistance) {
        boolean fits = evictDownTo(room - (operand.end() - unit), leastDistance);
        if (fits) {
            restore(unit, user.origin());
            findNextUse(unit);
        }
        return fits;
    }
}
