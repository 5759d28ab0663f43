package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.ir.CallingConvention;
import java.util.IdentityHashMap;

/**
 * The registers of one bank that the spiller may count on. Pressure within the budget does not prove that tuples fit
 * beside each other, so each assignment that fails makes it leave more of them free.
 */
final class RegisterSupply {
    /** So often, more are left free only where they were missed. After that the margin doubles everywhere. */
    private static final int MOST_LOCAL_TRIES = 3;

    private static final int FIRST_MARGIN = 4;

    /** Two factors of a product. */
    private static final int WIDE_TUPLES = 16;

    private final MachineFunction function;
    private final Bank bank;

    /** How many to leave free; negative while nothing needs spilling. */
    private int margin = -1;

    /** By instruction: the dwords that found no room there. */
    private final IdentityHashMap<MachineInstruction, Integer> crowding = new IdentityHashMap<>();

    private int localTries;

    RegisterSupply(MachineFunction function, Bank bank) {
        this.function = function;
        this.bank = bank;
    }

    static int budget(MachineFunction function, Bank bank) {
        FunctionLimits limits = function.limits();
        return switch (bank) {
            case SGPR -> limits.sgprBudget();
            case VGPR -> limits.vgprBudget();
            case AGPR -> limits.agprBudget();
        };
    }

    Bank bank() {
        return bank;
    }

    boolean isShort() {
        return margin >= 0;
    }

    /** Learns from an assignment that failed in this bank. Returns false if nothing more can be left free. */
    boolean tighten(Assignment failed) {
        if (!isShort()) {
            margin = 0;
            if (function.peakPressure(bank) > limit() || function.frame().hasCalls()) {
                return true;
            }
        }
        if (localTries++ < MOST_LOCAL_TRIES) {
            failed.forEachCrowded((instruction, dwords) -> crowding.merge(instruction, dwords, Integer::sum));
            return true;
        }
        boolean hasMore = limit() > 0;
        margin = Math.max(
                2 * margin + FIRST_MARGIN, function.frame().hasCalls() ? 0 : usable() - function.peakPressure(bank));
        return hasMore;
    }

    /** The same for a scheduler, which would otherwise fill again what was freed where it was crowded. */
    int limitForScheduling() {
        return limit() - Math.min(localTries, MOST_LOCAL_TRIES) * WIDE_TUPLES;
    }

    /** How many more to leave free at one instruction. */
    int crowdingAt(MachineInstruction instruction) {
        return crowding.isEmpty() ? 0 : crowding.getOrDefault(instruction, 0);
    }

    /** The most virtual dwords that may be live, with the fixed registers that are. */
    int limit() {
        return usable() - Math.max(margin, 0);
    }

    /** The same across a call, which leaves only those that its callee preserves. */
    int limitAcross(MachineInstruction call) {
        return preservedBy(requireNonNull(call.origin()).callingConvention()) - Math.max(margin, 0) - reserved();
    }

    private int preservedBy(CallingConvention convention) {
        int preserved = 0;
        for (int unit = Units.first(bank), end = unit + budget(function, bank); unit < end; unit++) {
            preserved += Convention.isPreserved(unit, convention, function.target()) ? 1 : 0;
        }
        return preserved;
    }

    /** The registers that are left for a whole function beside {@code peak} live ones. */
    int spareBeside(int peak) {
        int free = function.frame().hasCalls() ? Math.min(preservedBy(CallingConvention.C), limit()) : limit();
        return Math.max(free - peak, 0);
    }

    /** Whether a restore is a load, whose latency has to be hidden. */
    boolean spillsToMemory() {
        return bank == Bank.VGPR && function.limits().agprBudget() == 0;
    }

    private int usable() {
        return budget(function, bank) - reserved();
    }

    private int reserved() {
        if (bank == Bank.VGPR) {
            return function.frame().wholeWaveRegisters().size();
        }
        int reserved = 0;
        for (int unit = 0; bank == Bank.SGPR && unit < budget(function, bank); unit++) {
            reserved += Convention.isReserved(unit, function) ? 1 : 0;
        }
        return reserved;
    }

    /** By position: how many of the registers are live under their own names. */
    int[] fixedByPosition(LiveIntervals intervals) {
        int[] live = new int[intervals.positions() + 1];
        for (int unit = Units.first(bank), end = unit + budget(function, bank); unit < end; unit++) {
            boolean isReserved = bank == Bank.SGPR && Convention.isReserved(unit, function);
            for (int segment = intervals.first(unit);
                    !isReserved && segment != LiveIntervals.NONE;
                    segment = intervals.next(segment)) {
                live[intervals.start(segment)]++;
                live[Math.min(intervals.end(segment), intervals.positions())]--;
            }
        }
        for (int position = 1; position < live.length; position++) {
            live[position] += live[position - 1];
        }
        return live;
    }
}
