package dev.wavesmith.amdgpu.schedule;

import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MachinePass;
import dev.wavesmith.amdgpu.mir.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Once registers are assigned, moves later instructions up into the cycles in which the next one would wait. It goes
 * top-down and takes the instruction with the least stall, and of those the earliest, so code without stalls stays as it is.
 */
public final class FillStalls implements MachinePass {
    /** Only so many ready instructions are compared, which keeps long regions linear. */
    private static final int WINDOW = 16;

    @Override
    public void run(MachineFunction function) {
        Dependences dependences = new Dependences(function, Units.FIRST_VIRTUAL);
        for (MachineBlock block : function.blocks()) {
            List<MachineInstruction> instructions = block.instructions();
            for (int start = 0, end; start < instructions.size(); start = end) {
                end = Dependences.endOfRegion(instructions, start);
                if (end - start > 2) {
                    fill(instructions, start, new ArrayList<>(instructions.subList(start, end)), dependences);
                }
            }
        }
    }

    private static void fill(
            List<MachineInstruction> block, int start, List<MachineInstruction> region, Dependences dependences) {
        dependences.build(region);
        int movable = region.size() - (region.getLast().isBarrier() ? 1 : 0);
        int[] unplacedPredecessors = new int[region.size()];
        int[] earliest = new int[region.size()];
        BitSet ready = new BitSet();
        for (int node = 0; node < movable; node++) {
            for (int edge = dependences.firstIn(node); edge != Dependences.NONE; edge = dependences.nextIn(edge)) {
                unplacedPredecessors[node]++;
            }
            ready.set(node, unplacedPredecessors[node] == 0);
        }
        for (int slot = 0, cycle = 0; slot < movable; slot++, cycle++) {
            int node = leastStalled(ready, earliest, cycle);
            cycle = Math.max(cycle, earliest[node]);
            ready.clear(node);
            block.set(start + slot, region.get(node));
            for (int edge = dependences.firstOut(node); edge != Dependences.NONE; edge = dependences.nextOut(edge)) {
                int successor = dependences.to(edge);
                earliest[successor] = Math.max(earliest[successor], cycle + dependences.latency(edge));
                if (--unplacedPredecessors[successor] == 0) {
                    ready.set(successor);
                }
            }
        }
    }

    private static int leastStalled(BitSet ready, int[] earliest, int cycle) {
        int best = ready.nextSetBit(0);
        int node = ready.nextSetBit(best + 1);
        for (int seen = 1;
                seen < WINDOW && node >= 0 && earliest[best] > cycle;
                seen++, node = ready.nextSetBit(node + 1)) {
            best = earliest[node] < earliest[best] ? node : best;
        }
        return best;
    }
}
