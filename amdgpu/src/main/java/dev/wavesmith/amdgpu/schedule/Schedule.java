package dev.wavesmith.amdgpu.schedule;

import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MachinePass;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders each region to hide latency, within the registers that the function's best occupancy allows.
 *
 * <p>Even within those, a region gets only a few VGPRs more than the function needs in its present order, and room for
 * its loads to be in flight together. It keeps that order if the new one would need more, and too many for the occupancy.
 */
public final class Schedule implements MachinePass {
    /** Left free below a limit, for what first fit wastes. */
    private static final int VGPR_SLACK = 3;

    private static final int SGPR_SLACK = 16;
    private static final int VGPRS_FOR_ARITHMETIC = 4;
    private static final int MOST_VGPRS_FOR_LOADS = 32;

    @Override
    public void run(MachineFunction function) {
        new Scheduling(function).run();
    }

    /** The state for one function. */
    private static final class Scheduling {
        private final MachineFunction function;
        private final Pressure pressure;
        private final Dependences dependences;
        private final int neededVgprs;
        private final int affordableVgprs;

        Scheduling(MachineFunction function) {
            this.function = function;
            pressure = new Pressure(function);
            dependences = new Dependences(function, function.unitCount());
            int peak = 0;
            for (MachineBlock block : function.blocks()) {
                pressure.startAtEndOf(block);
                peak = Math.max(peak, peakOf(block.instructions()));
            }
            neededVgprs = peak;
            Target target = function.target();
            int waves = Math.min(
                    target.occupancyWithVgprs(peak + VGPR_SLACK),
                    function.limits().maxWaves());
            affordableVgprs =
                    Math.min(target.vgprsAtOccupancy(waves), function.limits().vgprBudget()) - VGPR_SLACK;
        }

        void run() {
            for (MachineBlock block : function.blocks()) {
                pressure.startAtEndOf(block);
                for (List<MachineInstruction> region : regions(block).reversed()) {
                    schedule(region);
                }
            }
        }

        private void schedule(List<MachineInstruction> view) {
            pressure.mark();
            if (view.size() <= 1) {
                peakOf(view);
                return;
            }
            List<MachineInstruction> region = new ArrayList<>(view);
            int vgprLimit = Math.min(affordableVgprs, neededVgprs + VGPRS_FOR_ARITHMETIC + vgprsForLoads(region));
            dependences.build(region);
            MachineInstruction[] order = new BottomUp(
                            region,
                            dependences,
                            pressure,
                            vgprLimit,
                            function.limits().sgprBudget() - SGPR_SLACK)
                    .run();
            int peak = pressure.peakVgprs();
            if (peak > affordableVgprs) {
                pressure.rewind();
                if (peakOf(region) < peak) {
                    return;
                }
            }
            for (int index = 0; index < order.length; index++) {
                view.set(index, order[index]);
            }
        }

        private int peakOf(List<MachineInstruction> instructions) {
            for (int index = instructions.size() - 1; index >= 0; index--) {
                pressure.pass(instructions.get(index));
            }
            return pressure.peakVgprs();
        }
    }

    private static int vgprsForLoads(List<MachineInstruction> region) {
        int dwords = 0;
        for (MachineInstruction instruction : region) {
            if (instruction.unit().isMemory()
                    && instruction.resultCount() > 0
                    && instruction.operand(0) instanceof Registers loaded
                    && loaded.isVector()) {
                dwords += loaded.dwords();
            }
        }
        return Math.min(dwords, MOST_VGPRS_FOR_LOADS);
    }

    /** Views of the block's regions. A copy out of a fixed register at the top of one stays there, in its own. */
    private static List<List<MachineInstruction>> regions(MachineBlock block) {
        List<MachineInstruction> instructions = block.instructions();
        List<List<MachineInstruction>> regions = new ArrayList<>();
        for (int start = 0, end; start < instructions.size(); start = end) {
            MachineInstruction first = instructions.get(start);
            boolean receives = first.isCopy() && first.operand(1) instanceof Registers source && !source.isVirtual();
            end = receives ? start + 1 : Dependences.endOfRegion(instructions, start);
            regions.add(instructions.subList(start, end));
        }
        return regions;
    }
}
