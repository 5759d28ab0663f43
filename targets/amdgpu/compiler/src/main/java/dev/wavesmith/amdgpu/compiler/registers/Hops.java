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

/**
 * Splits the life of a register for which no one place is free throughout: it takes the gap that lasts longest, and is
 * copied to another when that closes. Tuples that are filled a dword at a time, and spills, leave many such gaps.
 *
 * <p>Only a life within one block, and under one EXEC, is split, so no edge needs a copy.
 */
final class Hops {
    /** With more copies than this, a spill is as cheap. */
    private static final int MOST_HOPS = 6;

    /** Before the instruction at {@code position}, a register moves to {@code physical}. */
    private record Hop(Registers whole, int position, int physical) {}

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

    /** Takes registers for all the pieces and returns the first unit of the first, or returns -1. */
    int place(Candidate candidate) {
        Registers whole = candidate.registers;
        int end = candidate.end;
        if (!isLocal(candidate.start, end)) {
            return -1;
        }
        List<Hop> pieces = new ArrayList<>();
        // Both places are taken at the position before a hop, so the copies of one point cannot disturb each other.
        for (int start = candidate.start, reached = start; reached < end; start = (reached & ~1) - 1) {
            int physical =
                    longestFree(whole, start, end, pieces.isEmpty() ? -whole.dwords() : pieces.getLast().physical);
            int freeUntil = physical < 0 ? start : freeUntil(physical, whole.dwords(), start, end);
            if (freeUntil <= reached
                    || pieces.size() > MOST_HOPS
                    || (freeUntil < end && freeUntil <= start + LiveIntervals.STEP)) {
                return -1;
            }
            pieces.add(new Hop(whole, start + 1, physical));
            reached = freeUntil;
        }
        for (int piece = 0; piece < pieces.size(); piece++) {
            int until = piece + 1 < pieces.size() ? pieces.get(piece + 1).position : end;
            for (int dword = 0; dword < whole.dwords(); dword++) {
                busy.take(pieces.get(piece).physical + dword, pieces.get(piece).position - 1, until);
            }
        }
        hops.addAll(pieces.subList(1, pieces.size()));
        return pieces.getFirst().physical;
    }

    private boolean isLocal(int start, int end) {
        int block = intervals.blockAt(start);
        int first = indexAt(start, block);
        if (first < 0 || end >= intervals.blockStart(block + 1)) {
            return false;
        }
        MachineInstruction[] code = function.blocks().get(block).code();
        for (int index = indexAt(end - 1, block); index >= first; index--) {
            if (code[index].writesExec()) {
                return false;
            }
        }
        return true;
    }

    private int indexAt(int position, int block) {
        return (position - intervals.blockStart(block)) / LiveIntervals.STEP - 1;
    }

    /** The place that stays free longest and does not overlap the one before; or -1. */
    private int longestFree(Registers whole, int start, int end, int previous) {
        int best = -1;
        int furthest = start;
        int step = whole.bank().alignment(whole.dwords(), function.target());
        for (int unit = firstUnit; unit + whole.dwords() <= endUnit && furthest < end; unit += step) {
            int freeUntil =
                    Math.abs(unit - previous) < whole.dwords() ? start : freeUntil(unit, whole.dwords(), start, end);
            best = freeUntil > furthest ? unit : best;
            furthest = Math.max(furthest, freeUntil);
        }
        return best;
    }

    private int freeUntil(int physical, int dwords, int start, int end) {
        int until = end;
        for (int dword = 0; dword < dwords && until > start; dword++) {
            until = busy.freeUntil(physical + dword, start, until);
        }
        return until;
    }

    /** Adds the copies, with a new virtual register for each piece. Returns {@code units} with their places. */
    int[] insertCopies(int[] units) {
        if (hops.isEmpty()) {
            return units;
        }
        int[] extended = Arrays.copyOf(
                units,
                units.length + hops.stream().mapToInt(hop -> hop.whole.dwords()).sum());
        // By unit: the one that has taken over from it so far.
        int[] pieces = Renaming.identity(function);
        hops.sort(Comparator.comparingInt(Hop::position));
        int next = 0;
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            int position = intervals.blockStart(block.index());
            for (MachineInstruction instruction : block.code()) {
                position += LiveIntervals.STEP;
                for (; next < hops.size() && hops.get(next).position == position; next++) {
                    copy(hops.get(next), pieces, extended, instruction, code);
                }
                Renaming.rename(function, instruction, pieces);
                code.add(instruction);
            }
            block.setInstructions(code);
        }
        return extended;
    }

    private void copy(Hop hop, int[] pieces, int[] places, MachineInstruction before, InstructionList code) {
        Registers piece = function.newRegisters(hop.whole.bank(), hop.whole.dwords());
        for (int dword = 0; dword < piece.dwords(); dword++) {
            int unit = hop.whole.unit() + dword;
            if (isLiveInto(unit, hop.position)) {
                code.add(new MachineInstruction(GpuOpcode.COPY, piece.dword(dword), function.registers(pieces[unit], 1))
                        .setOrigin(before.origin()));
            }
            pieces[unit] = piece.unit() + dword;
            places[piece.unit() + dword] = hop.physical + dword;
        }
    }

    private boolean isLiveInto(int unit, int position) {
        for (int segment = intervals.first(unit); segment != LiveIntervals.NONE; segment = intervals.next(segment)) {
            if (intervals.start(segment) < position && intervals.end(segment) > position) {
                return true;
            }
        }
        return false;
    }
}
