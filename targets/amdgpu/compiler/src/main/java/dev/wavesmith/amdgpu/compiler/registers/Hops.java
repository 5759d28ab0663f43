package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits the life of a single dword for which no one register is free throughout: it takes the gap that lasts longest, and
 * is copied to another when that closes. Tuples that are filled a dword at a time leave many such gaps.
 *
 * <p>Only a life within one block, and under one EXEC, is split, so no edge needs a copy.
 */
final class Hops {
    /** With more copies than this, a spill is as cheap. */
    private static final int MOST_HOPS = 6;

    /** Before the instruction at {@code position}, the value of {@code unit} moves to {@code physical}. */
    private record Hop(int unit, int position, int physical) {}

    private final MachineFunction function;
    private final LiveIntervals intervals;
    private final BusyTimes busy;
    private final int firstUnit;
    private final int endUnit;
    private final List<Hop> hops = new ArrayList<>();

    Hops(MachineFunction function, LiveIntervals intervals, BusyTimes busy, int firstUnit, int endUnit) {
        this.function = function;
        this.intervals = intervals;
        this.busy = busy;
        this.firstUnit = firstUnit;
        this.endUnit = endUnit;
    }

    /** Takes registers for all the pieces and returns the first, or returns -1. */
    int place(Registers virtual) {
        int segment = intervals.first(virtual.unit());
        if (virtual.dwords() > 1 || intervals.next(segment) != LiveIntervals.NONE || !isLocal(segment)) {
            return -1;
        }
        int end = intervals.end(segment);
        List<Hop> pieces = new ArrayList<>();
        // Both registers are taken at the position before a hop, so the copies of one place cannot disturb each other.
        for (int start = intervals.start(segment), reached = start; reached < end; start = (reached & ~1) - 1) {
            int physical = longestFree(start, end);
            int freeUntil = busy.freeUntil(physical, start, end);
            if (freeUntil <= reached
                    || pieces.size() > MOST_HOPS
                    || (freeUntil < end && freeUntil < start + LiveIntervals.STEP)) {
                return -1;
            }
            pieces.add(new Hop(virtual.unit(), start + 1, physical));
            reached = freeUntil;
        }
        for (int piece = 0; piece < pieces.size(); piece++) {
            int until = piece + 1 < pieces.size() ? pieces.get(piece + 1).position : end;
            busy.take(pieces.get(piece).physical, pieces.get(piece).position - 1, until);
        }
        hops.addAll(pieces.subList(1, pieces.size()));
        return pieces.getFirst().physical;
    }

    private boolean isLocal(int segment) {
        int block = intervals.blockAt(intervals.start(segment));
        int first = indexAt(intervals.start(segment), block);
        if (first < 0 || intervals.end(segment) >= intervals.blockStart(block + 1)) {
            return false;
        }
        MachineInstruction[] code = function.blocks().get(block).code();
        for (int index = indexAt(intervals.end(segment) - 1, block); index >= first; index--) {
            if (code[index].writesExec()) {
                return false;
            }
        }
        return true;
    }

    private int indexAt(int position, int block) {
        return (position - intervals.blockStart(block)) / LiveIntervals.STEP - 1;
    }

    private int longestFree(int start, int end) {
        int best = firstUnit;
        int furthest = start;
        for (int unit = firstUnit; unit < endUnit && furthest < end; unit++) {
            int freeUntil = busy.freeUntil(unit, start, end);
            best = freeUntil > furthest ? unit : best;
            furthest = Math.max(furthest, freeUntil);
        }
        return best;
    }

    /** Adds the copies, with a new virtual register for each piece. Returns {@code units} with their places. */
    int[] insertCopies(int[] units) {
        if (hops.isEmpty()) {
            return units;
        }
        int[] extended = Arrays.copyOf(units, units.length + hops.size());
        @Nullable Registers[] pieces = new Registers[units.length];
        hops.sort(Comparator.comparingInt(Hop::position));
        int next = 0;
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            int position = intervals.blockStart(block.index());
            for (MachineInstruction instruction : block.code()) {
                position += LiveIntervals.STEP;
                for (; next < hops.size() && hops.get(next).position == position; next++) {
                    Hop hop = hops.get(next);
                    Registers from = pieces[hop.unit] instanceof Registers piece ? piece : function.whole(hop.unit);
                    Registers to = function.newRegisters(from.bank(), 1);
                    code.add(new MachineInstruction(GpuOpcode.COPY, to, from).setOrigin(instruction.origin()));
                    pieces[hop.unit] = to;
                    extended[to.unit()] = hop.physical;
                }
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers old
                            && pieces[old.unit()] instanceof Registers piece) {
                        instruction.setOperand(index, piece);
                    }
                }
                code.add(instruction);
            }
            block.setInstructions(code);
        }
        return extended;
    }
}
