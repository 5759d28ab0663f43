package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Moves the sums of matrix products to AGPRs: always on gfx908, whose products need them there, and on later GPUs if the
 * VGPRs would not do. Where the two share one file, AGPRs gain nothing until then, and their values cost a copy to use.
 *
 * <p>Expects coalesced registers, so that a sum moves together with the phis that carry it round a loop. It comes before
 * scheduling, which can then spend the freed VGPRs on loads.
 */
public final class PlaceMatrixSums implements MachinePass {
    /** What the scheduler needs to have a tile's loads in flight together. */
    private static final int SPARE_VGPRS = 32;

    @Override
    public void run(MachineFunction function) {
        boolean isRequired = function.target().has(Feature.MATRIX_SUMS_IN_AGPRS);
        List<Registers> sums = isRequired || function.limits().agprBudget() > 0 ? sumsOf(function) : List.of();
        if (!sums.isEmpty() && (isRequired || !fitsVgprs(function))) {
            new Rebanking(function, new BitSet()).move(sums, Bank.AGPR);
        }
    }

    private static List<Registers> sumsOf(MachineFunction function) {
        List<Registers> sums = new ArrayList<>();
        BitSet seen = new BitSet();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                if (instruction.is(Flag.MATRIX) && instruction.registers(0).isVirtual()) {
                    Registers whole = function.whole(instruction.registers(0).unit());
                    if (!seen.get(whole.unit())) {
                        seen.set(whole.unit());
                        sums.add(whole);
                    }
                }
            }
        }
        return sums;
    }

    private static boolean fitsVgprs(MachineFunction function) {
        LiveIntervals intervals = LiveIntervals.of(function);
        List<Candidate> candidates = new ArrayList<>(Candidates.of(function, intervals, new BitSet()));
        candidates.removeIf(candidate -> candidate.registers.bank() != Bank.VGPR);
        candidates.sort(Candidate.BY_CONSTRAINT);
        int budget = function.limits().vgprBudget() - SPARE_VGPRS;
        return new FirstFit(function, intervals, Bank.VGPR, budget, Renaming.identity(function)).placesAll(candidates);
    }
}
