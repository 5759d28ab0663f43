package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Units;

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
            MachineInstruction[] instructions = block.code();
            for (int start = 0, end; start < instructions.length; start = end) {
                end = Dependences.endOfRegion(instructions, start);
                if (end - start > 2) {
                    fill(instructions, start, Dependences.region(instructions, start, end), dependences);
                }
            }
        }
    }

    /** The ready list has the nodes negated, so that the earliest are those at its cheap end. */
    private static void fill(
            MachineInstruction[] block, int start, MachineInstruction[] region, Dependences dependences) {
        dependences.build(region);
        int movable = region.length - (region[region.length - 1].isBarrier() ? 1 : 0);
        int[] unplacedPredecessors = new int[region.length];
        int[] earliest = new int[region.length];
        ReadyList ready = new ReadyList(movable);
        for (int node = movable - 1; node >= 0; node--) {
            for (int edge = dependences.firstIn(node); edge != Dependences.NONE; edge = dependences.nextIn(edge)) {
                unplacedPredecessors[node]++;
            }
            if (unplacedPredecessors[node] == 0) {
                ready.add(-node);
            }
        }
        for (int slot = 0, cycle = 0; slot < movable; slot++, cycle++) {
            int node = -ready.remove(leastStalled(ready, earliest, cycle));
            cycle = Math.max(cycle, earliest[node]);
            block[start + slot] = region[node];
            for (int edge = dependences.firstOut(node); edge != Dependences.NONE; edge = dependences.nextOut(edge)) {
                int successor = dependences.to(edge);
                earliest[successor] = Math.max(earliest[successor], cycle + dependences.latency(edge));
                if (--unplacedPredecessors[successor] == 0) {
                    ready.add(-successor);
                }
            }
        }
    }

    /** Returns a rank in the ready list. */
    private static int leastStalled(ReadyList ready, int[] earliest, int cycle) {
        int best = ready.size() - 1;
        int bestCycle = earliest[-ready.get(best)];
        for (int rank = best - 1; rank >= Math.max(ready.size() - WINDOW, 0) && bestCycle > cycle; rank--) {
            if (earliest[-ready.get(rank)] < bestCycle) {
                best = rank;
                bestCycle = earliest[-ready.get(rank)];
            }
        }
        return best;
    }
}
