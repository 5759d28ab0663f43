package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Moves the sums of matrix products to AGPRs: all of them on gfx908, whose products need them there, and on later GPUs as
 * many as it takes for the rest to fit the VGPRs. Where the two share one file, AGPRs gain nothing until then, and only
 * products, loads and stores can name one. So those go first that cost the fewest copies, factors as well as sums.
 *
 * <p>Expects coalesced registers, so that a sum moves together with the phis that carry it round a loop, in an order of
 * low pressure. It comes before scheduling, which can then spend the freed VGPRs on loads.
 */
public final class PlaceMatrixSums implements MachinePass {
    /** What the scheduler needs to have a tile's loads in flight together. It is freed if that costs no copy in a loop. */
    private static final int VGPRS_FOR_LOADS = 48;

    /** What first fit wastes between tuples. */
    private static final int VGPRS_FOR_GAPS = 8;

    /** The pressure is followed at no more positions than this, which keeps the pass linear. */
    private static final int MOST_SAMPLES = 256;

    /** A register that products name, with how often they and the copies that AGPRs would need run, by the dword. */
    private static final class Mover {
        final Registers whole;
        boolean isSum;
        long products;
        long copies;

        Mover(Registers whole) {
            this.whole = whole;
        }

        /** Sums come before factors at the same cost, since more instructions use them for longer. */
        double cost() {
            return (copies + (isSum ? 0.0 : 1.0)) / products;
        }

        /** Whether its copies lie outside the loop of its products. */
        boolean isCheap() {
            return 2 * copies < products;
        }
    }

    @Override
    public void run(MachineFunction function) {
        boolean isRequired = function.target().has(Feature.MATRIX_SUMS_IN_AGPRS);
        if ((!isRequired && function.limits().agprBudget() == 0) || !function.has(Flag.MATRIX)) {
            return;
        }
        Rebanking rebanking = new Rebanking(function);
        List<Mover> movers = moversOf(function, rebanking);
        List<Registers> chosen = isRequired
                ? movers.stream()
                        .filter(mover -> mover.isSum)
                        .map(mover -> mover.whole)
                        .toList()
                : new Profile(function).choose(movers);
        if (!chosen.isEmpty()) {
            rebanking.moveToAgprs(chosen);
        }
    }

    private static List<Mover> moversOf(MachineFunction function, Rebanking rebanking) {
        Mover[] byUnit = new Mover[function.unitCount()];
        List<Mover> movers = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers operand
                            && operand.bank() == Bank.VGPR
                            && operand.isVirtual()) {
                        Registers whole = function.whole(operand.unit());
                        if (byUnit[whole.unit()] == null) {
                            byUnit[whole.unit()] = new Mover(whole);
                            movers.add(byUnit[whole.unit()]);
                        }
                        count(
                                byUnit[whole.unit()],
                                instruction,
                                index,
                                (long) Candidates.weight(block) * operand.dwords(),
                                rebanking);
                    }
                }
            }
        }
        movers.removeIf(mover -> mover.products == 0 || function.frame().isWaveWide(mover.whole.unit()));
        return movers;
    }

    private static void count(
            Mover mover, MachineInstruction instruction, int index, long weight, Rebanking rebanking) {
        if (!rebanking.takesAgprs(instruction, index)) {
            mover.copies += weight;
        } else if (instruction.is(Flag.MATRIX)) {
            mover.products += weight;
            mover.isSum |= index == 0;
        }
    }

    /** The pressure of both banks at evenly spaced positions. */
    private static final class Profile {
        private final MachineFunction function;
        private final LiveIntervals intervals;
        private final int spacing;
        private final int[] vgprs;
        private final int[] agprs;

        Profile(MachineFunction function) {
            this.function = function;
            intervals = LiveIntervals.exact(function);
            spacing = Math.ceilDiv(intervals.positions(), MOST_SAMPLES);
            vgprs = new int[MOST_SAMPLES];
            agprs = new int[MOST_SAMPLES];
            for (int unit = Units.FIRST_VIRTUAL; unit < function.unitCount(); unit++) {
                if (function.bank(unit) != Bank.SGPR) {
                    add(unit, function.bank(unit) == Bank.VGPR ? vgprs : agprs);
                }
            }
        }

        private void add(int unit, int[] samples) {
            for (int segment = intervals.first(unit);
                    segment != LiveIntervals.NONE;
                    segment = intervals.next(segment)) {
                for (int sample = Math.ceilDiv(intervals.start(segment), spacing);
                        sample * spacing < intervals.end(segment);
                        sample++) {
                    samples[sample]++;
                }
            }
        }

        List<Registers> choose(List<Mover> movers) {
            movers.sort(Comparator.comparingDouble(Mover::cost));
            List<Registers> chosen = new ArrayList<>();
            int[] own = new int[MOST_SAMPLES];
            for (Mover mover : movers) {
                Arrays.fill(own, 0);
                for (int unit = mover.whole.unit(); unit < mover.whole.end(); unit++) {
                    add(unit, own);
                }
                if (helps(own, function.limits().vgprBudget() - (mover.isCheap() ? VGPRS_FOR_LOADS : VGPRS_FOR_GAPS))) {
                    chosen.add(mover.whole);
                    Arrays.setAll(vgprs, sample -> vgprs[sample] - own[sample]);
                    Arrays.setAll(agprs, sample -> agprs[sample] + own[sample]);
                }
            }
            return chosen;
        }

        /** Whether a value is live where there are too many VGPRs, and has room in the AGPRs wherever it is. */
        private boolean helps(int[] own, int mostVgprs) {
            boolean helps = false;
            for (int sample = 0; sample < MOST_SAMPLES; sample++) {
                if (own[sample] > 0
                        && agprs[sample] + own[sample] > function.limits().agprBudget()) {
                    return false;
                }
                helps |= own[sample] > 0 && vgprs[sample] > mostVgprs;
            }
            return helps;
        }
    }
}
