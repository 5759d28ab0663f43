package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.ir.CallingConvention;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt to place a bank's registers: each in turn takes a register that it has a hint for, or the lowest free. */
final class FirstFit {
    /** Passing over preserved VGPRs to get further than this would cost more in occupancy than saving them does. */
    private static final int CHEAP_VGPRS = 56;

    // In positions: the gaps that are all alike, which keeps the search short, and one too small to be of any use.
    private static final int LONGEST_GAP = 2048;
    private static final int TIGHT_GAP = 4;

    private final MachineFunction function;
    private final LiveIntervals intervals;
    private final Bank bank;
    private final int firstUnit;
    private final int endUnit;
    private final BusyTimes busy;
    private final int[] units;
    private final boolean isLeafCallee;
    private final boolean seeksTightest;
    private @Nullable Hops hops;

    /**
     * Writes what it assigns into {@code units}, by virtual unit.
     *
     * @param seeksTightest whether to take the gap that closes soonest in place of the lowest, which is slower but wastes less
     */
    FirstFit(MachineFunction function, LiveIntervals intervals, Bank bank, int[] units, boolean seeksTightest) {
        this.seeksTightest = seeksTightest;
        this.function = function;
        this.intervals = intervals;
        this.bank = bank;
        this.firstUnit = Units.first(bank);
        this.endUnit = firstUnit + RegisterSupply.budget(function, bank);
        this.busy = new BusyTimes(intervals, bank == Bank.SGPR ? Units.M0 : endUnit);
        this.units = units;
        this.isLeafCallee =
                !Convention.isEntry(function.function()) && !function.frame().hasCalls();
        for (int unit = firstUnit; unit < (bank == Bank.SGPR ? Units.M0 : endUnit); unit++) {
            busy.take(unit, unit);
            if (bank == Bank.SGPR && Convention.isReserved(unit, function)) {
                busy.takeForGood(unit);
            }
        }
        if (function.frame().hasCalls()) {
            takeClobbered();
        }
    }

    private void takeClobbered() {
        for (MachineBlock block : function.blocks()) {
            int position = intervals.blockStart(block.index()) + LiveIntervals.STEP;
            for (MachineInstruction instruction : block.code()) {
                if (instruction.is(Flag.CALL)) {
                    CallingConvention convention =
                            requireNonNull(instruction.origin()).callingConvention();
                    for (int unit = firstUnit; unit < (bank == Bank.SGPR ? Units.M0 : endUnit); unit++) {
                        if (!Convention.isPreserved(unit, convention, function.target())) {
                            busy.take(unit, position + 1, position + 2);
                        }
                    }
                }
                position += LiveIntervals.STEP;
            }
        }
    }

    /** Returns the candidates that found no register, and gives up after so many. */
    List<Candidate> place(List<Candidate> candidates, int mostLeft) {
        List<Candidate> left = new ArrayList<>();
        BitSet wholeWaveUnits = new BitSet();
        for (Candidate candidate : candidates) {
            units[candidate.registers.unit()] = candidate.registers.unit();
            if (function.frame().isWaveWide(candidate.registers.unit())
                    && !placeApart(candidate.registers, wholeWaveUnits)) {
                left.add(candidate);
            }
        }
        wholeWaveUnits.stream().forEach(busy::takeForGood);
        for (Candidate candidate : candidates) {
            if (left.size() < mostLeft
                    && !function.frame().isWaveWide(candidate.registers.unit())
                    && !place(candidate)
                    && !placeInPieces(candidate)) {
                left.add(candidate);
            }
        }
        return left;
    }

    /** Lets a candidate that finds no one place be split, and returns what will record how. */
    Hops allowHops() {
        hops = new Hops(function, intervals, busy, firstUnit, endUnit);
        return hops;
    }

    private boolean placeInPieces(Candidate candidate) {
        int first = hops == null ? -1 : hops.place(candidate);
        for (int dword = 0; first >= 0 && dword < candidate.registers.dwords(); dword++) {
            units[candidate.registers.unit() + dword] = first + dword;
        }
        return first >= 0;
    }

    /** A value whose inactive lanes matter shares registers only with others like it, which are in {@code taken}. */
    private boolean placeApart(Registers virtual, BitSet taken) {
        int step = bank.alignment(virtual.dwords(), function.target());
        for (int first = firstUnit; first + virtual.dwords() <= endUnit; first += step) {
            boolean isApart = true;
            for (int unit = first; unit < first + virtual.dwords(); unit++) {
                isApart &= taken.get(unit) || busy.isUnused(unit);
            }
            if (isApart && tryAt(virtual, first)) {
                taken.set(first, first + virtual.dwords());
                return true;
            }
        }
        return false;
    }

    private boolean place(Candidate candidate) {
        Registers virtual = candidate.registers;
        for (int hint : candidate.fixedHints) {
            if (tryAt(virtual, hint)) {
                return true;
            }
        }
        // That a copied SGPR passes over its hint only breaks a tie as llc does, and costs nothing.
        boolean followsRelated =
                candidate.relatedUnit != Candidate.NO_HINT && (virtual.isVector() || !candidate.isCopied);
        if (followsRelated && tryAt(virtual, units[candidate.relatedUnit])) {
            return true;
        }
        int step = bank.alignment(virtual.dwords(), function.target());
        if (seeksTightest) {
            // A tuple that straddles two slots of its width would spoil both for the next.
            int slot = Math.max(step, Integer.highestOneBit(virtual.dwords()));
            return placeTightly(candidate, slot) || (slot > step && placeTightly(candidate, step));
        }
        if (isLeafCallee && placeInClobbered(virtual, step)) {
            return true;
        }
        int unit = busy.nextLikely(virtual.unit(), firstUnit, step, endUnit);
        while (unit < endUnit && !tryAt(virtual, unit)) {
            unit = busy.nextLikely(virtual.unit(), unit + step, step, endUnit);
        }
        return unit < endUnit;
    }

    /** Takes the place that is next needed soonest after the candidate's end. */
    private boolean placeTightly(Candidate candidate, int step) {
        Registers virtual = candidate.registers;
        int best = -1;
        int soonest = candidate.end + LONGEST_GAP;
        int unit = busy.nextLikely(virtual.unit(), firstUnit, step, endUnit);
        while (unit + virtual.dwords() <= endUnit && soonest > candidate.end + TIGHT_GAP) {
            int needed = busy.freeUntil(
                    unit + virtual.dwords() - 1, candidate.end, busy.freeUntil(unit, candidate.end, soonest));
            if ((best < 0 || needed < soonest) && busy.fits(virtual, unit)) {
                best = unit;
                soonest = needed;
            }
            unit = busy.nextLikely(virtual.unit(), unit + step, step, endUnit);
        }
        return tryAt(virtual, best);
    }

    /** A register that the caller expects to lose need not be saved, so a function that uses no other needs no stack. */
    private boolean placeInClobbered(Registers virtual, int step) {
        CallingConvention convention = function.function().callingConvention();
        int end = bank == Bank.SGPR ? endUnit : Math.min(endUnit, firstUnit + CHEAP_VGPRS);
        int unit = busy.nextLikely(virtual.unit(), firstUnit, step, end);
        while (unit + virtual.dwords() <= end) {
            if (!Convention.isPreserved(unit, convention, function.target())
                    && !Convention.isPreserved(unit + virtual.dwords() - 1, convention, function.target())
                    && tryAt(virtual, unit)) {
                return true;
            }
            unit = busy.nextLikely(virtual.unit(), unit + step, step, end);
        }
        return false;
    }

    private boolean tryAt(Registers virtual, int physical) {
        int limit = physical == Units.VCC && bank == Bank.SGPR ? Units.M0 : endUnit;
        if (physical < firstUnit
                || physical + virtual.dwords() > limit
                || physical % bank.alignment(virtual.dwords(), function.target()) != 0
                || !busy.fits(virtual, physical)) {
            return false;
        }
        for (int dword = 0; dword < virtual.dwords(); dword++) {
            busy.take(physical + dword, virtual.unit() + dword);
            units[virtual.unit() + dword] = physical + dword;
        }
        return true;
    }
}
