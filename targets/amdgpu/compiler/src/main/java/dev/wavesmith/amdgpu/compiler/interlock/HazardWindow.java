package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The point that {@link FixHazards} has reached, and the instructions that may have run just before it along every path
 * of the wave's graph. A search that would take long gives up and reports a hazard, which keeps the pass linear.
 *
 * <p>A function that is called seems to start with a call, so a rule treats the code of callers and of callees alike.
 */
final class HazardWindow {
    /** From a probe: this path has the hazard. */
    static final int HAZARD = -1;
    /** From a probe: nothing earlier on this path matters. From a search: no path has the hazard. */
    static final int CLEAR = Integer.MAX_VALUE;

    private static final int STEP_BUDGET = 512;
    private static final int STATE_BITS = 24;

    /** A small automaton that reads instructions backwards, starting in state 0. */
    interface Probe {
        /** Returns the next state, {@link #HAZARD} or {@link #CLEAR}. */
        int step(MachineInstruction earlier, int state);
    }

    private final List<MachineBlock> blocks;
    private final List<List<MachineBlock>> predecessors;
    /** Where to search on: a block's index, how many of its last instructions to pass over, and the state. */
    private final long[] entered = new long[STEP_BUDGET];

    /** The call that led here; null in an entry point. */
    private final @Nullable MachineInstruction call;

    private int enteredCount;

    private MachineBlock current;
    private InstructionList done = new InstructionList(0);
    private int steps;
    private int least;

    HazardWindow(MachineFunction function) {
        blocks = function.blocks();
        predecessors = function.wavePredecessors();
        current = function.entry();
        call = Convention.isEntry(function.function())
                ? null
                : new MachineInstruction(GpuOpcode.S_SWAPPC_B64, Convention.RETURN_ADDRESS, Convention.RETURN_ADDRESS);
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

    /** Whether the probe meets a hazard on any path. */
    boolean finds(Probe probe) {
        return search(probe) != CLEAR;
    }

    /** Whether code that this function knows nothing of runs next. */
    static boolean leavesFunction(MachineInstruction instruction) {
        return instruction.is(Flag.CALL) || instruction.opcode() == GpuOpcode.S_SETPC_B64;
    }

    /** Returns the least state in which the probe meets a hazard. */
    int search(Probe probe) {
        enteredCount = 0;
        steps = 0;
        least = CLEAR;
        scan(current, done, 0, 0, probe);
        for (int i = 0; i < enteredCount && steps <= STEP_BUDGET; i++) {
            long entry = entered[i];
            MachineBlock earlier = blocks.get((int) (entry >> Integer.SIZE));
            scan(
                    earlier,
                    earlier.instructions(),
                    (int) entry >>> STATE_BITS,
                    (int) entry & (1 << STATE_BITS) - 1,
                    probe);
        }
        return steps > STEP_BUDGET ? 0 : least;
    }

    private void scan(MachineBlock block, InstructionList instructions, int skipped, int start, Probe probe) {
        int state = start;
        for (int i = instructions.size() - 1 - skipped; i >= 0; i--) {
            int next = ++steps > STEP_BUDGET ? HAZARD : probe.step(instructions.get(i), state);
            if (next == HAZARD || next == CLEAR) {
                least = Math.min(least, next == HAZARD ? state : CLEAR);
                return;
            }
            state = next;
        }
        if (call != null && block.index() == 0 && probe.step(call, state) == HAZARD) {
            least = Math.min(least, state);
        }
        for (MachineBlock predecessor : predecessorsOf(block)) {
            if (++steps <= STEP_BUDGET) {
                queue(((long) predecessor.index() << Integer.SIZE)
                        | (long) branchesNotReached(predecessor, block) << STATE_BITS
                        | state);
            }
        }
    }

    /** A wave that takes a branch does not run those behind it, so they are no wait states on that edge. */
    @SuppressWarnings("ReferenceEquality")
    private static int branchesNotReached(MachineBlock from, MachineBlock to) {
        InstructionList code = from.instructions();
        int count = 0;
        for (int i = code.size() - 1; i >= 0 && code.get(i).unit() == Unit.BRANCH; i--) {
            count = code.get(i).branchTarget() == to ? code.size() - 1 - i : count;
        }
        return count;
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
