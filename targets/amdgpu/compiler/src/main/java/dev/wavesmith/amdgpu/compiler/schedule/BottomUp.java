package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.Arrays;

/**
 * List-schedules stretches from their ends. Among the instructions whose successors are all placed, and for which there is
 * {@link Headroom}, it prefers:
 *
 * <ol>
 *   <li>a copy, and then a constant, into a fixed register, to keep that register's life short;
 *   <li>the least stall, so a load rises until its latency is covered, and products leave gaps for other work;
 *   <li>a product on a matrix unit, which is the pipe that matters;
 *   <li>the greatest depth, which is the longest chain of latencies above it;
 *   <li>the latest in the present order.
 * </ol>
 *
 * <p>The clock counts slots up from the end of the block, and runs on through its stretches.
 */
@SuppressWarnings("EnumOrdinal")
final class BottomUp {
    /** Only so many ready instructions of each pipe are compared, the latest ones, which keeps long stretches linear. */
    private static final int WINDOW = 24;

    private static final int FIXED_COPY = 2;
    private static final int FIXED_CONSTANT = 1;
    private static final int NONE = NodeSet.NONE;
    private static final int LONG_AGO = Integer.MIN_VALUE / 2;
    private static final MachineModel.Pipe[] PIPES = MachineModel.Pipe.values();
    private static final Bank[] BANKS = Bank.values();

    // The kinds of run, beside those of the pipes.
    private static final int NO_RUN = MachineModel.Pipe.NONE.ordinal();
    private static final int FENCES = PIPES.length;

    private final boolean formsClauses;
    private final Dependences graph;
    private final RegisterPressure pressure;
    private final Headroom[] headrooms = new Headroom[BANKS.length];
    private final StalledNodes stalled = new StalledNodes();

    /** By unit: the slot of the nearest reader below. It is stale, and so early, for one that is read in another block. */
    private final int[] readAt;

    // By pipe: the slot of the nearest instruction below, and the ready nodes whose results have had their time.
    private final int[] usedAt = new int[PIPES.length];
    private final NodeSet[] available = new NodeSet[PIPES.length];

    // By node.
    private int[] depths = {};
    private int[] unplacedSuccessors = {};
    private int[] earliest = {};
    private NodeSet urgent = new NodeSet(0);
    private NodeSet unplaced = new NodeSet(0);

    private int clock;
    private int blockEnd;

    /** The kind of run that the nearest instruction below belongs to. */
    private int run;

    BottomUp(MachineFunction function, Dependences graph, RegisterPressure pressure) {
        formsClauses = function.target().has(Feature.CLAUSES);
        this.graph = graph;
        this.pressure = pressure;
        readAt = function.tableByUnit();
        int[] openers = function.tableByUnit();
        for (Bank bank : BANKS) {
            headrooms[bank.ordinal()] = new Headroom(bank, pressure, graph, openers);
        }
    }

    void beginBlock() {
        blockEnd = clock;
        Arrays.fill(usedAt, LONG_AGO);
    }

    /** Passes instructions that have no choice of place. */
    void pass(MachineInstruction[] code, int start, int end) {
        for (int index = end - 1; index >= start; index--) {
            noteReads(code[index], clock++);
            pressure.pass(code[index]);
        }
    }

    /** Writes the graph's stretch back to {@code code} in a better order, with at most so many registers live. */
    void schedule(MachineInstruction[] code, int start, int sgprs, int vgprs, int agprs) {
        headrooms[Bank.SGPR.ordinal()].begin(sgprs);
        headrooms[Bank.VGPR.ordinal()].begin(vgprs);
        headrooms[Bank.AGPR.ordinal()].begin(agprs);
        prepare();
        for (int slot = graph.count() - 1; slot >= 0; slot--) {
            int node = slot >= graph.movable() ? slot : pick();
            place(node);
            code[start + slot] = graph.instruction(node);
        }
        while (!stalled.isEmpty()) {
            stalled.removeFirst();
        }
    }

    private void prepare() {
        int count = graph.count();
        depths = new int[count];
        earliest = new int[count];
        unplacedSuccessors = graph.successorCounts();
        urgent = new NodeSet(count);
        unplaced = new NodeSet(count);
        Arrays.setAll(available, _ -> new NodeSet(count));
        for (int node = 0; node < count; node++) {
            unplaced.add(node);
            earliest[node] = neededBelow(node);
            for (int edge = graph.firstIn(node); edge != Dependences.NONE; edge = graph.nextIn(edge)) {
                depths[node] = Math.max(depths[node], depths[graph.from(edge)] + graph.latency(edge));
            }
            if (unplacedSuccessors[node] == 0) {
                release(node);
            }
        }
    }

    /** The earliest slot for a slow instruction whose result is read below this stretch, or that a later fence awaits. */
    private int neededBelow(int node) {
        MachineInstruction instruction = graph.instruction(node);
        if (!instruction.unit().isMemory()) {
            return 0;
        }
        if (instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers result) {
            return pressure.isLive(result.unit())
                    ? Math.max(readAt[result.unit()], blockEnd) + graph.resultLatency(node)
                    : 0;
        }
        return instruction.unit() == Unit.LDS ? blockEnd + graph.resultLatency(node) : 0;
    }

    private void release(int node) {
        if (urgency(graph.instruction(node)) != 0) {
            urgent.add(node);
        } else if (earliest[node] <= clock) {
            available[pipe(node)].add(node);
        } else {
            stalled.add(node, earliest[node]);
        }
    }

    private static int urgency(MachineInstruction instruction) {
        if (!instruction.isCopy() || instruction.registers(0).isVirtual()) {
            return 0;
        }
        return instruction.operand(1) instanceof Bits ? FIXED_CONSTANT : FIXED_COPY;
    }

    private int pipe(int node) {
        return MachineModel.pipe(graph.instruction(node).opcode()).ordinal();
    }

    private int pick() {
        int best = mostUrgent();
        if (best != NONE) {
            return best;
        }
        // The last unplaced node is always ready and allowed, so this ends when its time has come at the latest.
        int last = unplaced.below(graph.count());
        for (int time = clock; ; time = stalled.nextSlot()) {
            while (stalled.nextSlot() <= time) {
                int node = stalled.removeFirst();
                if (unplaced.has(node)) {
                    available[pipe(node)].add(node);
                }
            }
            for (NodeSet nodes : available) {
                best = bestOf(nodes, best, last);
            }
            if (best != NONE && issueSlot(best) < stalled.nextSlot()) {
                return best;
            }
        }
    }

    private int mostUrgent() {
        int best = urgent.below(graph.count());
        for (int node = best, seen = 0; node != NONE && seen < WINDOW; node = urgent.below(node), seen++) {
            if (urgency(graph.instruction(node)) == FIXED_COPY) {
                return node;
            }
        }
        return best;
    }

    private int bestOf(NodeSet nodes, int bestSoFar, int last) {
        int best = bestSoFar;
        for (int node = nodes.below(graph.count()), seen = 0;
                node != NONE && seen < WINDOW;
                node = nodes.below(node), seen++) {
            if ((best == NONE || isBetter(node, best)) && (node == last || hasHeadroom(node))) {
                best = node;
            }
        }
        return best;
    }

    private boolean hasHeadroom(int node) {
        for (Headroom headroom : headrooms) {
            if (!headroom.allows(node)) {
                return false;
            }
        }
        return true;
    }

    private boolean isBetter(int node, int best) {
        int longerStall = issueSlot(node) - issueSlot(best);
        if (longerStall != 0) {
            return longerStall < 0;
        }
        if (keepsMatrixUnitBusy(node) != keepsMatrixUnitBusy(best)) {
            return keepsMatrixUnitBusy(node);
        }
        if (formsClauses && runRank(node) != runRank(best)) {
            return runRank(node) > runRank(best);
        }
        // Loads return in order, so they go in the order in which they are needed.
        if (isLoad(node) && isLoad(best) && pipe(node) == pipe(best) && earliest[node] != earliest[best]) {
            return earliest[node] < earliest[best];
        }
        return depths[node] != depths[best] ? depths[node] > depths[best] : node > best;
    }

    /** Accesses gather while there is other work, and then go in one run. So do the parts of a fence. */
    private int runRank(int node) {
        int kind = runKind(graph.instruction(node));
        return kind == NO_RUN ? 1 : kind == run ? 2 : kind == FENCES || !isLoad(node) ? 1 : 0;
    }

    private static int runKind(MachineInstruction instruction) {
        if (instruction.is(Flag.ORDERS_MEMORY)) {
            return FENCES;
        }
        return instruction.is(Flag.MATRIX)
                ? NO_RUN
                : MachineModel.pipe(instruction.opcode()).ordinal();
    }

    private boolean keepsMatrixUnitBusy(int node) {
        return graph.pipeSlots(node) > 1 && graph.instruction(node).is(Flag.MATRIX);
    }

    private boolean isLoad(int node) {
        return graph.instruction(node).is(Flag.MAY_LOAD)
                && graph.instruction(node).unit() != Unit.SMEM;
    }

    /** The first slot at which its results are in time, and its pipe is free again for the next instruction. */
    private int issueSlot(int node) {
        int slot = Math.max(clock, earliest[node]);
        return graph.pipeSlots(node) == 1 ? slot : Math.max(slot, usedAt[pipe(node)] + graph.pipeSlots(node));
    }

    private void place(int node) {
        MachineInstruction instruction = graph.instruction(node);
        // A copy into a fixed register mostly vanishes, so its source counts as read by the instruction below it.
        int urgency = urgency(instruction);
        int issued = urgency == FIXED_COPY ? clock - 1 : urgency == FIXED_CONSTANT ? clock : issueSlot(node);
        clock = issued + (graph.resultLatency(node) == 0 ? 0 : 1);
        usedAt[pipe(node)] = issued;
        run = runKind(instruction);
        unplaced.remove(node);
        (urgency != 0 ? urgent : available[pipe(node)]).remove(node);
        for (Headroom headroom : headrooms) {
            headroom.place(node);
        }
        noteReads(instruction, issued);
        pressure.pass(instruction);
        for (int edge = graph.firstIn(node); edge != Dependences.NONE; edge = graph.nextIn(edge)) {
            int predecessor = graph.from(edge);
            earliest[predecessor] = Math.max(earliest[predecessor], issued + graph.latency(edge));
            if (--unplacedSuccessors[predecessor] == 0) {
                release(predecessor);
            }
        }
    }

    private void noteReads(MachineInstruction instruction, int slot) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers source) {
                Arrays.fill(readAt, source.unit(), source.end(), slot);
            }
        }
    }
}
