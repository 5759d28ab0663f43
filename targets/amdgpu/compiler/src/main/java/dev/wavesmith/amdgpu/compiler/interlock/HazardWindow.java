package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import java.util.List;

/**
 * The point that {@link FixHazards} has reached, and the instructions that may have run just before it along every path
 * of the wave's graph. A search that would take long gives up and reports a hazard, which keeps the pass linear.
 */
final class HazardWindow {
    /** From a probe: this path has the hazard. */
    static final int HAZARD = -1;
    /** From a probe: nothing earlier on this path matters. From a search: no path has the hazard. */
    static final int CLEAR = Integer.MAX_VALUE;

    private static final int STEP_BUDGET = 512;

    /** A small automaton that reads instructions backwards, starting in state 0. */
    interface Probe {
        /** Returns the next state, {@link #HAZARD} or {@link #CLEAR}. */
        int step(MachineInstruction earlier, int state);
    }

    private final List<MachineBlock> blocks;
    private final List<List<MachineBlock>> predecessors;
    /** The blocks to search from their end, each as its index in the high half and the state in the low one. */
    private final long[] entered = new long[STEP_BUDGET];

    private int enteredCount;

    private MachineBlock current;
    private InstructionList done = new InstructionList(0);
    private int steps;
    private int least;

    HazardWindow(MachineFunction function) {
        blocks = function.blocks();
        predecessors = function.wavePredecessors();
        current = function.entry();
    }

    /** Moves to a block. The point is at the end of {@code rewritten}, which grows to be its new instructions. */
    void enter(MachineBlock block, InstructionList rewritten) {
        current = block;
        done = rewritten;
    }

    List<MachineBlock> predecessorsOf(MachineBlock block) {
        return predecessors.get(block.index());
    }

    /** Adds an instruction at the point, as a part of {@code cause}. */
    void insert(MachineInstruction fix, MachineInstruction cause) {
        done.add(fix.setOrigin(cause.origin()));
    }

    /** Returns the least state in which the probe meets a hazard. */
    int search(Probe probe) {
        enteredCount = 0;
        steps = 0;
        least = CLEAR;
        scan(current, done, 0, probe);
        for (int i = 0; i < enteredCount && steps <= STEP_BUDGET; i++) {
            long entry = entered[i];
            MachineBlock earlier = blocks.get((int) (entry >> Integer.SIZE));
            scan(earlier, earlier.instructions(), (int) entry, probe);
        }
        return steps > STEP_BUDGET ? 0 : least;
    }

    private void scan(MachineBlock block, InstructionList instructions, int start, Probe probe) {
        int state = start;
        for (int i = instructions.size() - 1; i >= 0; i--) {
            int next = ++steps > STEP_BUDGET ? HAZARD : probe.step(instructions.get(i), state);
            if (next == HAZARD || next == CLEAR) {
                least = Math.min(least, next == HAZARD ? state : CLEAR);
                return;
            }
            state = next;
        }
        for (MachineBlock predecessor : predecessorsOf(block)) {
            if (++steps <= STEP_BUDGET) {
                queue(((long) predecessor.index() << Integer.SIZE) | state);
            }
        }
    }

    private void queue(long entry) {
        for (int i = 0; i < enteredCount; i++) {
            if (entered[i] == entry) {
                return;
            }
        }
        entered[enteredCount++] = entry;
    }
}
