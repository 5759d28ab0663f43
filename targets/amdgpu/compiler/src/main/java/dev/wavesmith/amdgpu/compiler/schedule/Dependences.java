package dev.wavesmith.amdgpu.compiler.schedule;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.interlock.WaitCounters;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MachineModel;
import java.util.Arrays;

/**
 * Which instructions of a stretch must follow which, and by how many slots. Its <em>nodes</em> number them from 0, in their
 * present order. One object serves all stretches of a function in turn.
 *
 * <p>Registers count by the dword. A write of SCC that nothing reads is free to move, but for staying out from between
 * another write and its readers.
 */
@SuppressWarnings("EnumOrdinal")
final class Dependences {
    static final int NONE = 0;

    /** With so many unordered stores pending, the next is ordered after all, which keeps long stretches linear. */
    private static final int MOST_PENDING_STORES = 32;

    private static final int FROM = 0;
    private static final int TO = 1;
    private static final int LATENCY = 2;
    private static final int NEXT_IN = 3;
    private static final int NEXT_OUT = 4;
    private static final int FIELDS = 5;

    private final Latencies latencies;
    private final WaitCounters counters;
    private final int[] wait;

    // By unit. Nodes count on through all stretches here, from 1, so those of earlier ones need no clearing.
    private final int[] writers;
    private final IntLists readers;
    private int firstNode = 1;

    // By node.
    private MachineInstruction[] nodes = {};
    private int[] firstIn = {};
    private int[] firstOut = {};
    private int[] resultLatencies = {};
    private int[] pipeSlots = {};
    private int count;

    /** By bank. */
    private final int[] dwordsRead = new int[Bank.values().length];

    // The accesses since the last that ordered all.
    private int[] pendingLoads = {};
    private final int[] pendingStores = new int[MOST_PENDING_STORES];

    // The first nodes that no wait has drained, for each counter.
    private int firstUnawaitedLds;
    private int firstUnawaitedLoad;

    private int[] edges;
    private int size;

    Dependences(MachineFunction function, int unitCount) {
        latencies = new Latencies(function.target());
        counters = new WaitCounters(function.target());
        wait = new int[counters.size()];
        writers = function.scratch().zeros(unitCount);
        readers = new IntLists(function.scratch(), unitCount, function.unitCount());
        edges = function.scratch().zeros(FIELDS * Long.SIZE);
    }

    /** Takes up the instructions from {@code start} up to {@code end}. */
    void build(MachineInstruction[] code, int start, int end) {
        firstNode += count;
        count = end - start;
        reserve();
        System.arraycopy(code, start, nodes, 0, count);
        size = FIELDS;
        Arrays.fill(dwordsRead, 0);
        boolean readsScc = false;
        boolean hasBarriers = false;
        int accesses = 0;
        for (int node = 0; node < count; node++) {
            MachineInstruction instruction = nodes[node];
            firstIn[node] = NONE;
            firstOut[node] = NONE;
            resultLatencies[node] = latencies.of(instruction);
            pipeSlots[node] = latencies.pipeSlots(instruction);
            addRegisters(node);
            readsScc |= instruction.is(Flag.READS_SCC);
            hasBarriers |= instruction.opcode() == GpuOpcode.SCHEDULE_BARRIER;
            accesses += instruction.opcode().accessesMemory() || instruction.is(Flag.SIDE_EFFECTS) ? 1 : 0;
        }
        if (readsScc) {
            addScc();
        }
        if (end < code.length) {
            addSccReadLater(code, end);
        }
        if (accesses > 1) {
            addMemory();
        }
        if (hasBarriers) {
            addBarriers();
        }
    }

    private void reserve() {
        if (nodes.length < count) {
            int capacity = Math.max(count, 2 * nodes.length);
            nodes = new MachineInstruction[capacity];
            firstIn = new int[capacity];
            firstOut = new int[capacity];
            resultLatencies = new int[capacity];
            pipeSlots = new int[capacity];
            pendingLoads = new int[capacity];
        }
    }

    int count() {
        return count;
    }

    /** The nodes but for a last one that has to stay last. */
    int movable() {
        return nodes[count - 1].isBarrier() ? count - 1 : count;
    }

    MachineInstruction instruction(int node) {
        return nodes[node];
    }

    /** Over all nodes, so no order can make more live. */
    int dwordsRead(Bank bank) {
        return dwordsRead[bank.ordinal()];
    }

    int resultLatency(int node) {
        return resultLatencies[node];
    }

    int pipeSlots(int node) {
        return pipeSlots[node];
    }

    int firstIn(int node) {
        return firstIn[node];
    }

    int firstOut(int node) {
        return firstOut[node];
    }

    int nextIn(int edge) {
        return edges[edge + NEXT_IN];
    }

    int nextOut(int edge) {
        return edges[edge + NEXT_OUT];
    }

    int from(int edge) {
        return edges[edge + FROM];
    }

    int to(int edge) {
        return edges[edge + TO];
    }

    int latency(int edge) {
        return edges[edge + LATENCY];
    }

    /** By node: how many edges leave it. */
    int[] successorCounts() {
        return countEnds(FROM);
    }

    /** By node: how many edges reach it. */
    int[] predecessorCounts() {
        return countEnds(TO);
    }

    private int[] countEnds(int end) {
        int[] counts = new int[count];
        for (int edge = FIELDS; edge < size; edge += FIELDS) {
            counts[edges[edge + end]]++;
        }
        return counts;
    }

    private void addRegisters(int node) {
        MachineInstruction instruction = nodes[node];
        for (int index = instruction.operandCount() - 1; index >= 0; index--) {
            if (instruction.operand(index) instanceof Registers registers) {
                if (index >= instruction.resultCount()) {
                    read(node, registers);
                } else {
                    write(node, registers);
                }
            }
        }
    }

    private void read(int node, Registers source) {
        dwordsRead[source.bank().ordinal()] += source.dwords();
        int previous = -1;
        for (int unit = source.unit(), end = source.end(); unit < end; unit++) {
            int writer = writers[unit] - firstNode;
            if (writer >= 0 && writer != previous) {
                add(writer, node, latencies.between(nodes[writer], resultLatencies[writer], nodes[node], source));
                previous = writer;
            }
            readers.add(unit, firstNode + node);
        }
    }

    private void write(int node, Registers result) {
        for (int unit = result.unit(), end = result.end(); unit < end; unit++) {
            add(writers[unit] - firstNode, node, 1);
            for (int link = readers.first(unit);
                    link != IntLists.END && readers.element(link) >= firstNode;
                    link = readers.next(link)) {
                add(readers.element(link) - firstNode, node, 0);
            }
            readers.clear(unit);
            writers[unit] = firstNode + node;
        }
    }

    /** Each reader and the write that it reads form a span, which other writes stay before or after. */
    private void addScc() {
        int lastReader = -1;
        int lastWriter = -1;
        int firstUnordered = 0;
        for (int node = 0; node < count; node++) {
            MachineInstruction instruction = nodes[node];
            if (instruction.is(Flag.READS_SCC)) {
                for (; firstUnordered < lastWriter; firstUnordered++) {
                    if (nodes[firstUnordered].is(Flag.WRITES_SCC)) {
                        add(firstUnordered, lastWriter, 1);
                    }
                }
                add(lastWriter, node, lastWriter < 0 ? 0 : resultLatencies[lastWriter]);
                add(lastReader, node, 0);
                lastReader = node;
            }
            if (instruction.is(Flag.WRITES_SCC)) {
                add(lastReader, node, 0);
                lastWriter = node;
            }
        }
    }

    /** The last write stays last if its reader lies beyond the stretch, behind a change of EXEC or a barrier. */
    private void addSccReadLater(MachineInstruction[] code, int end) {
        int last = count - 1;
        while (last > 0 && !nodes[last].is(Flag.WRITES_SCC)) {
            last--;
        }
        for (int node = last > 0 && readsSccFirst(code, end) ? 0 : last; node < last; node++) {
            if (nodes[node].is(Flag.WRITES_SCC)) {
                add(node, last, 1);
            }
        }
    }

    private static boolean readsSccFirst(MachineInstruction[] code, int start) {
        for (int index = start; index < code.length; index++) {
            if (code[index].is(Flag.READS_SCC) || code[index].is(Flag.WRITES_SCC)) {
                return code[index].is(Flag.READS_SCC);
            }
        }
        return false;
    }

    /** Even a load of what nothing writes stays on its side of a fence, which may count the loads before it. */
    private void addMemory() {
        int loads = 0;
        int stores = 0;
        int lastOrdered = -1;
        int lastFence = -1;
        firstUnawaitedLds = 0;
        firstUnawaitedLoad = 0;
        for (int node = 0; node < count; node++) {
            MachineInstruction instruction = nodes[node];
            if (instruction.is(Flag.ORDERS_MEMORY)) {
                addFence(lastFence, node);
                lastFence = node;
                lastOrdered = node;
                loads = 0;
                stores = 0;
                continue;
            }
            if (!instruction.opcode().accessesMemory()) {
                continue;
            }
            AccessedMemory access = instruction.memory();
            if (access != null && access.kind() == AccessedMemory.Kind.INVARIANT) {
                add(lastFence, node, 0);
                continue;
            }
            boolean isStore = instruction.is(Flag.MAY_STORE);
            boolean ordersAll = access == null
                    || access.kind() == AccessedMemory.Kind.ORDERED
                    || (isStore && stores == MOST_PENDING_STORES);
            add(lastOrdered, node, 0);
            addConflicts(pendingStores, stores, node, ordersAll);
            if (isStore || ordersAll) {
                addConflicts(pendingLoads, loads, node, ordersAll);
            }
            if (ordersAll) {
                lastOrdered = node;
                loads = 0;
                stores = 0;
            } else if (isStore) {
                pendingStores[stores++] = node;
            } else {
                pendingLoads[loads++] = node;
            }
        }
    }

    private void addFence(int lastFence, int fence) {
        add(lastFence, fence, 0);
        for (int node = lastFence + 1; node < fence; node++) {
            if (nodes[node].opcode().accessesMemory()) {
                add(node, fence, 0);
            }
        }
        Arrays.fill(wait, Integer.MAX_VALUE);
        counters.read(nodes[fence], wait);
        if (wait[counters.of(WaitCounters.Kind.LDS)] == 0) {
            firstUnawaitedLds = await(firstUnawaitedLds, fence, MachineModel.Pipe.LDS);
        }
        if (wait[counters.of(WaitCounters.Kind.LOAD)] == 0) {
            firstUnawaitedLoad = await(firstUnawaitedLoad, fence, MachineModel.Pipe.VECTOR_MEMORY);
        }
    }

    /** Gives a wait the latency of the accesses that it drains, and returns where those after it start. */
    private int await(int first, int fence, MachineModel.Pipe pipe) {
        for (int node = first; node < fence; node++) {
            if (MachineModel.pipe(nodes[node].opcode()) == pipe
                    && nodes[node].opcode().accessesMemory()) {
                add(node, fence, resultLatencies[node]);
            }
        }
        return fence;
    }

    private void addConflicts(int[] pending, int pendingCount, int node, boolean ordersAll) {
        for (int index = 0; index < pendingCount; index++) {
            if (ordersAll
                    || requireNonNull(nodes[pending[index]].memory())
                            .mayOverlap(requireNonNull(nodes[node].memory()))) {
                add(pending[index], node, 0);
            }
        }
    }

    /** Keeps each instruction between the nearest {@linkplain ScheduleHints barriers} that do not let its kind pass. */
    private void addBarriers() {
        int[] lastStops = new int[ScheduleHints.KINDS];
        Arrays.fill(lastStops, -1);
        IntLists since = new IntLists(ScheduleHints.KINDS, count);
        int lastBarrier = -1;
        for (int node = 0; node < count; node++) {
            if (nodes[node].opcode() != GpuOpcode.SCHEDULE_BARRIER) {
                int kind = Integer.numberOfTrailingZeros(ScheduleHints.kindOf(nodes[node]));
                add(lastStops[kind], node, 0);
                since.add(kind, node);
                continue;
            }
            add(lastBarrier, node, 0);
            lastBarrier = node;
            int stopped = ScheduleHints.ALL_KINDS & ~ScheduleHints.kindsIn(ScheduleHints.argument(nodes[node], 0));
            for (; stopped != 0; stopped &= stopped - 1) {
                int kind = Integer.numberOfTrailingZeros(stopped);
                for (int link = since.first(kind); link != IntLists.END; link = since.next(link)) {
                    add(since.element(link), node, 0);
                }
                since.clear(kind);
                lastStops[kind] = node;
            }
        }
    }

    private void add(int from, int to, int latency) {
        if (from < 0 || from == to) {
            return;
        }
        int newest = firstOut[from];
        if (newest != NONE && to(newest) == to) {
            edges[newest + LATENCY] = Math.max(latency(newest), latency);
            return;
        }
        if (size + FIELDS > edges.length) {
            edges = Arrays.copyOf(edges, 2 * size);
        }
        edges[size + FROM] = from;
        edges[size + TO] = to;
        edges[size + LATENCY] = latency;
        edges[size + NEXT_IN] = firstIn[to];
        edges[size + NEXT_OUT] = newest;
        firstIn[to] = size;
        firstOut[from] = size;
        size += FIELDS;
    }
}
