package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Replaces every virtual register by a physical one, by priority-ordered first fit over the live intervals of single
 * dwords.
 *
 * <p>Nearly always one sort and one pass do it. If a bank overflows, it is placed again with the registers that are
 * dearest to spill first (Chow and Hennessy, TOPLAS 1990), what is left over is split or spilled, and all starts anew. SGPRs come
 * first because they spill into VGPRs. Where there are AGPRs, VGPRs spill into those until they overflow too, and only then to memory.
 */
public final class AssignRegisters implements MachinePass {
    private final boolean provesResult;

    /** @param provesResult whether to check each assignment with {@link AssignmentChecker} */
    public AssignRegisters(boolean provesResult) {
        this.provesResult = provesResult;
    }

    @Override
    public void run(MachineFunction function) {
        FunctionLimits limits = function.limits();
        Spiller spiller = new Spiller(function);
        BitSet brief = new BitSet();
        boolean hasSpareAgprs = limits.agprBudget() > 0;
        while (true) {
            LiveIntervals intervals = LiveIntervals.of(function);
            List<Candidate> candidates = Candidates.of(function, intervals, brief);
            int[] units = Renaming.identity(function);
            List<Candidate> left = place(function, intervals, candidates, Bank.SGPR, limits.sgprBudget(), units);
            if (left.isEmpty() && limits.agprBudget() > 0) {
                left = place(function, intervals, candidates, Bank.AGPR, limits.agprBudget(), units);
            }
            if (left.isEmpty()) {
                left = place(function, intervals, candidates, Bank.VGPR, limits.vgprBudget(), units);
            }
            if (left.isEmpty()) {
                finish(function, units);
                return;
            }
            function.forgetLiveness();
            Bank bank = left.getFirst().registers.bank();
            if (bank == Bank.AGPR || (bank == Bank.VGPR && hasSpareAgprs)) {
                hasSpareAgprs = bank == Bank.VGPR;
                List<Registers> movers =
                        left.stream().map(candidate -> candidate.registers).toList();
                new Rebanking(function, brief).move(movers, bank == Bank.VGPR ? Bank.AGPR : Bank.VGPR);
            } else if (!new TupleSplitter(function, brief).split(left)) {
                int firstNew = function.unitCount();
                spiller.spill(left);
                brief.set(firstNew, function.unitCount());
            }
        }
    }

    private static List<Candidate> place(
            MachineFunction function,
            LiveIntervals intervals,
            List<Candidate> all,
            Bank bank,
            int budget,
            int[] units) {
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate candidate : all) {
            if (candidate.registers.bank() == bank) {
                candidates.add(candidate);
            }
        }
        candidates.sort(Candidate.BY_CONSTRAINT);
        if (candidates.isEmpty() || new FirstFit(function, intervals, bank, budget, units).placesAll(candidates)) {
            return List.of();
        }
        candidates.sort(Candidate.BY_SPILL_COST);
        List<Candidate> left = new FirstFit(function, intervals, bank, budget, units).placeMost(candidates);
        for (Candidate candidate : left) {
            if (!candidate.isSpillable) {
                throw function.function()
                        .error("function '" + function.function().name() + "' cannot be compiled with only " + budget
                                + " " + bank + "s");
            }
        }
        return left;
    }

    private void finish(MachineFunction function, int[] units) {
        if (provesResult) {
            AssignmentChecker.check(function, units);
        }
        Renaming.apply(function, units);
        function.frame().wholeWaveRegisters().replaceAll(virtual -> new Registers(Bank.VGPR, units[virtual.unit()], 1));
    }
}
