package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import org.jspecify.annotations.Nullable;

/**
 * Where the virtual units of one bank are read and written. The distance to a next use is measured along the layout and
 * round the loops, which needs no set for each block, and so stays linear.
 */
final class NextUses {
    /** Leaving a loop counts as so many positions: more than a loop's body has, so its own values always come first. */
    static final int LOOP_EXIT = 1 << 22;

    /** Uses beyond so many loops are all equally far. */
    private static final int MOST_EXITS = 4;

    private final SortedLists reads;
    private final SortedLists writes;

    /** By unit: the only instruction that writes it, if that needs no register to do so again. */
    private final @Nullable MachineInstruction[] recipes;

    NextUses(MachineFunction function, Bank bank) {
        reads = new SortedLists(function.unitCount());
        writes = new SortedLists(function.unitCount());
        recipes = new MachineInstruction[function.unitCount()];
        survey(function, bank, false);
        reads.startFilling();
        writes.startFilling();
        survey(function, bank, true);
    }

    private void survey(MachineFunction function, Bank bank, boolean fills) {
        int position = 0;
        for (MachineBlock block : function.blocks()) {
            position += LiveIntervals.STEP;
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers operand && operand.bank() == bank) {
                        note(instruction, operand, index < instruction.resultCount(), fills ? position : -1);
                    }
                }
                position += LiveIntervals.STEP;
            }
        }
    }

    private void note(MachineInstruction instruction, Registers operand, boolean isWrite, int position) {
        SortedLists lists = isWrite ? writes : reads;
        for (int unit = operand.unit(); unit < operand.end(); unit++) {
            if (position < 0) {
                lists.count(unit);
            } else {
                lists.add(unit, position);
            }
            if (isWrite) {
                recipes[unit] = isConstant(instruction) ? instruction : null;
            }
        }
    }

    static boolean isConstant(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.UNDEFINED
                || (instruction.isCopy() && instruction.operand(1) instanceof Bits);
    }

    /** Whether the unit always holds one constant, and so is made again and not saved. */
    boolean hasRecipe(int unit) {
        return recipes[unit] != null && writes.end(unit) - writes.start(unit) == 1;
    }

    /** An instruction that gives {@code to} the constant of a unit that has a recipe. */
    MachineInstruction remake(int unit, Registers to) {
        MachineInstruction recipe = requireNonNull(recipes[unit]);
        if (!recipe.isCopy()) {
            return new MachineInstruction(GpuOpcode.UNDEFINED, to);
        }
        Bits bits = (Bits) recipe.operand(1);
        return new MachineInstruction(
                GpuOpcode.COPY, to, unit == recipe.registers(0).unit() ? bits.low() : bits.high());
    }

    boolean isWritten(int unit, int from, int to) {
        return writes.atLeast(unit, from) < to;
    }

    /** The position of a unit's last read in a loop, or else the loop's start. */
    int lastRead(int unit, LoopSpan loop) {
        int index = reads.search(unit, loop.end) - 1;
        return index < reads.start(unit) ? loop.start : Math.max(reads.get(index), loop.start);
    }

    /** About when a live unit is next read after {@code position}, as a position in code whose loops are unrolled. */
    int due(int unit, int position, @Nullable LoopSpan innermost) {
        int next = reads.atLeast(unit, position + 1);
        int exits = 0;
        for (LoopSpan loop = innermost;
                loop != null && next >= loop.end && exits < MOST_EXITS;
                loop = loop.parent, exits++) {
            int first = reads.atLeast(unit, loop.start);
            if (first <= position && first <= writes.atLeast(unit, loop.start)) {
                return exits * LOOP_EXIT + loop.end + first - loop.start;
            }
        }
        return next == SortedLists.NEVER ? position + (MOST_EXITS + 1) * LOOP_EXIT : exits * LOOP_EXIT + next;
    }
}
