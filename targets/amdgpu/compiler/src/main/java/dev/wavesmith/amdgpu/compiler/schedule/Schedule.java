package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.ArrayList;
import java.util.Collections;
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
        private final List<MachineBlock> lastFirst;
        private final Pressure pressure;
        private final Dependences dependences;
        private final int neededVgprs;
        private final int affordableVgprs;

        Scheduling(MachineFunction function) {
            this.function = function;
            lastFirst = new ArrayList<>(function.blocks());
            Collections.reverse(lastFirst);
            pressure = new Pressure(function);
            dependences = new Dependences(function, function.unitCount());
            int peak = 0;
            for (MachineBlock block : lastFirst) {
                pressure.startAtEndOf(block);
                peak = Math.max(peak, peakOf(block.code(), 0, block.code().length));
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
            for (MachineBlock block : lastFirst) {
                pressure.startAtEndOf(block);
                MachineInstruction[] instructions = block.code();
                int[] bounds = new int[instructions.length + 1];
                for (int region = findRegions(instructions, bounds); region > 0; region--) {
                    schedule(instructions, bounds[region - 1], bounds[region]);
                }
            }
        }

        private void schedule(MachineInstruction[] instructions, int start, int end) {
            pressure.mark();
            if (end - start <= (instructions[end - 1].isBarrier() ? 2 : 1)) {
                peakOf(instructions, start, end);
                return;
            }
            MachineInstruction[] region = Dependences.region(instructions, start, end);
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
                if (peakOf(instructions, start, end) < peak) {
                    return;
                }
            }
            for (int index = 0; index < order.length; index++) {
                instructions[start + index] = order[index];
            }
        }

        private int peakOf(MachineInstruction[] instructions, int start, int end) {
            for (int index = end - 1; index >= start; index--) {
                pressure.pass(instructions[index]);
            }
            return pressure.peakVgprs();
        }
    }

    private static int vgprsForLoads(MachineInstruction[] region) {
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

    /**
     * Writes where each region of a block starts and the last ends, and returns how many there are. A copy out of a fixed
     * register at the top of one stays there, in its own.
     */
    private static int findRegions(MachineInstruction[] instructions, int[] bounds) {
        int count = 0;
        for (int start = 0; start < instructions.length; start = bounds[count]) {
            MachineInstruction first = instructions[start];
            boolean receives = first.isCopy() && first.operand(1) instanceof Registers source && !source.isVirtual();
            bounds[++count] = receives ? start + 1 : Dependences.endOfRegion(instructions, start);
        }
        return count;
    }
}
