package dev.wavesmith.amdgpu.schedule;

import dev.wavesmith.amdgpu.abi.FunctionLimits;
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
 * <p>A region keeps its present order if the new one would need more VGPRs than both that order and the limit.
 */
public final class Schedule implements MachinePass {
    /** Left free below a limit, for what first fit wastes. */
    private static final int VGPR_SLACK = 3;

    private static final int SGPR_SLACK = 16;
    /** So many VGPRs beyond what the present order needs are enough to overlap loads and hide the ALU's latency. */
    private static final int VGPRS_FOR_OVERLAP = 12;

    @Override
    public void run(MachineFunction function) {
        FunctionLimits limits = function.limits();
        Pressure pressure = new Pressure(function);
        Dependences dependences = new Dependences(function, function.unitCount());
        int vgprLimit = vgprLimit(function, limits, pressure);
        for (MachineBlock block : function.blocks()) {
            pressure.startAtEndOf(block);
            for (List<MachineInstruction> region : regions(block).reversed()) {
                schedule(region, dependences, pressure, vgprLimit, limits.sgprBudget() - SGPR_SLACK);
            }
        }
    }

    private static int vgprLimit(MachineFunction function, FunctionLimits limits, Pressure pressure) {
        int peak = 0;
        for (MachineBlock block : function.blocks()) {
            pressure.startAtEndOf(block);
            peak = Math.max(peak, peakOf(block.instructions(), pressure));
        }
        Target target = function.target();
        int waves = Math.min(target.occupancyWithVgprs(peak + VGPR_SLACK), limits.maxWaves());
        int affordable = Math.min(target.vgprsAtOccupancy(waves), limits.vgprBudget()) - VGPR_SLACK;
        return Math.min(affordable, peak + VGPRS_FOR_OVERLAP);
    }

    private static int peakOf(List<MachineInstruction> instructions, Pressure pressure) {
        for (int index = instructions.size() - 1; index >= 0; index--) {
            pressure.pass(instructions.get(index));
        }
        return pressure.peakVgprs();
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

    private static void schedule(
            List<MachineInstruction> view, Dependences dependences, Pressure pressure, int vgprLimit, int sgprLimit) {
        pressure.mark();
        if (view.size() <= 1) {
            peakOf(view, pressure);
            return;
        }
        List<MachineInstruction> region = new ArrayList<>(view);
        dependences.build(region);
        MachineInstruction[] order = new BottomUp(region, dependences, pressure, vgprLimit, sgprLimit).run();
        int peak = pressure.peakVgprs();
        if (peak > vgprLimit) {
            pressure.rewind();
            if (peakOf(region, pressure) < peak) {
                return;
            }
        }
        for (int index = 0; index < order.length; index++) {
            view.set(index, order[index]);
        }
    }
}
