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

/** One attempt to place a bank's registers: each in turn takes a register that it has a hint for, or the lowest free. */
final class FirstFit {
    /** Passing over preserved VGPRs to get further than this would cost more in occupancy than saving them does. */
    private static final int CHEAP_VGPRS = 56;

    private final MachineFunction function;
    private final LiveIntervals intervals;
    private final Bank bank;
    private final int firstUnit;
    private final int endUnit;
    private final Occupancy occupancy;
    private final int[] units;
    private final boolean isLeafCallee;

    /** Writes what it assigns into {@code units}, by virtual unit. */
    FirstFit(MachineFunction function, LiveIntervals intervals, Bank bank, int budget, int[] units) {
        this.function = function;
        this.intervals = intervals;
        this.bank = bank;
        this.firstUnit = Units.first(bank);
        this.endUnit = firstUnit + budget;
        this.occupancy = new Occupancy(intervals);
        this.units = units;
        this.isLeafCallee =
                !Convention.isEntry(function.function()) && !function.frame().hasCalls();
        for (int unit = firstUnit; unit < (bank == Bank.SGPR ? Units.M0 : endUnit); unit++) {
            occupancy.take(unit, unit);
            if (bank == Bank.SGPR && Convention.isReserved(unit, function)) {
                occupancy.takeForGood(unit);
            }
        }

        if (function.frame().hasCalls()) {
            takeClobbered();
        }
    }

    private void takeClobbered() {
        int position = 0;
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.is(Flag.CALL)) {
                    CallingConvention convention =
                            requireNonNull(instruction.origin()).callingConvention();
                    for (int unit = firstUnit; unit < (bank == Bank.SGPR ? Units.M0 : endUnit); unit++) {
                        if (!Convention.isPreserved(unit, convention, function.target())) {
                            occupancy.take(unit, position + 1, position + 2);
                        }
                    }
                }
                position += 2;
            }
        }
    }

    /** Gives up at the first candidate that finds no register. */
    boolean placesAll(List<Candidate> candidates) {
        return place(candidates, 1).isEmpty();
    }

    /** Returns the candidates that found no register. */
    List<Candidate> placeMost(List<Candidate> candidates) {
        return place(candidates, Integer.MAX_VALUE);
    }

    private List<Candidate> place(List<Candidate> candidates, int mostLeft) {
        List<Candidate> left = new ArrayList<>();
        for (Candidate candidate : candidates) {
            units[candidate.registers.unit()] = candidate.registers.unit();
            if (candidate.isWholeWave && !placeAlone(candidate.registers)) {
                left.add(candidate);
            }
        }
        if (bank == Bank.VGPR && function.frame().hasWaveWideRegisters()) {
            placeWaveWide(candidates, left);
        }
        for (Candidate candidate : candidates) {
            if (left.size() < mostLeft && !candidate.isWholeWave && !candidate.isWaveWide && !place(candidate)) {
                left.add(candidate);
            }
        }
        return left;
    }

    /**
     * They share registers with each other, but with nothing that a waiting lane may keep there. A callee restores
     * all lanes of these registers, so they must not be those of its arguments or results.
     */
    private void placeWaveWide(List<Candidate> candidates, List<Candidate> left) {
        BitSet taken = new BitSet();
        for (Candidate candidate : candidates) {
            if (candidate.isWaveWide) {
                Registers virtual = candidate.registers;
                int unit = firstUnit;
                while (unit < endUnit && (isNamed(unit, virtual.dwords()) || !tryAt(virtual, unit))) {
                    unit++;
                }
                if (unit < endUnit) {
                    taken.set(unit, unit + virtual.dwords());
                } else {
                    left.add(candidate);
                }
            }
        }
        List<Registers> temporaries = function.frame().wholeWaveTemporaries();
        temporaries.clear();
        for (int unit = taken.nextSetBit(0); unit >= 0; unit = taken.nextSetBit(unit + 1)) {
            occupancy.takeForGood(unit);
            temporaries.add(new Registers(Bank.VGPR, unit, 1));
        }
    }

    private boolean isNamed(int first, int count) {
        boolean isNamed = false;
        for (int unit = first; unit < Math.min(first + count, endUnit); unit++) {
            isNamed |= intervals.first(unit) != LiveIntervals.NONE;
        }
        return isNamed;
    }

    /** A register whose inactive lanes matter shares with nothing. */
    private boolean placeAlone(Registers virtual) {
        for (int unit = firstUnit; unit < endUnit; unit++) {
            if (occupancy.isUnused(unit)) {
                occupancy.takeForGood(unit);
                units[virtual.unit()] = unit;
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
        boolean followsRelated =
                candidate.relatedUnit != Candidate.NO_HINT && (virtual.isVector() || !candidate.isCopied);
        if (followsRelated && tryAt(virtual, units[candidate.relatedUnit])) {
            return true;
        }
        int step = bank.alignment(virtual.dwords(), function.target());
        if (isLeafCallee && placeInClobbered(virtual, step)) {
            return true;
        }
        int unit = occupancy.nextLikely(virtual.unit(), firstUnit, step, endUnit);
        while (unit < endUnit && !tryAt(virtual, unit)) {
            unit = occupancy.nextLikely(virtual.unit(), unit + step, step, endUnit);
        }
        return unit < endUnit;
    }

    /** A register that the caller expects to lose need not be saved, so a function that uses no other needs no stack. */
    private boolean placeInClobbered(Registers virtual, int step) {
        CallingConvention convention = function.function().callingConvention();
        int end = bank == Bank.SGPR ? endUnit : Math.min(endUnit, firstUnit + CHEAP_VGPRS);
        int unit = occupancy.nextLikely(virtual.unit(), firstUnit, step, end);
        while (unit + virtual.dwords() <= end) {
            if (!Convention.isPreserved(unit, convention, function.target())
                    && !Convention.isPreserved(unit + virtual.dwords() - 1, convention, function.target())
                    && tryAt(virtual, unit)) {
                return true;
            }
            unit = occupancy.nextLikely(virtual.unit(), unit + step, step, end);
        }
        return false;
    }

    private boolean tryAt(Registers virtual, int physical) {
        int limit = physical == Units.VCC && bank == Bank.SGPR ? Units.M0 : endUnit;
        if (physical < firstUnit
                || physical + virtual.dwords() > limit
                || physical % bank.alignment(virtual.dwords(), function.target()) != 0
                || !occupancy.fits(virtual, physical)) {
            return false;
        }
        for (int dword = 0; dword < virtual.dwords(); dword++) {
            occupancy.take(physical + dword, virtual.unit() + dword);
            units[virtual.unit() + dword] = physical + dword;
        }
        return true;
    }
}
