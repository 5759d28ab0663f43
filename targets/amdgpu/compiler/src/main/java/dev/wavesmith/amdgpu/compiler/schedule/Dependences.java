package dev.wavesmith.amdgpu.compiler.schedule;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryAccess;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.Arrays;

/**
 * Which instructions of a region must follow which, and by how many cycles. A region is a run of instructions with no
 * {@linkplain MachineInstruction#isBarrier barrier} before its last. One object serves all regions of a function in turn.
 *
 * <p>Registers count by the dword. A write of SCC that nothing reads is free to move, but for staying out from between
 * another write and its readers.
 */
final class Dependences {
    static final int NONE = 0;

    /** With so many unordered accesses pending, the next is ordered after all, which keeps long regions linear. */
    private static final int MOST_PENDING_ACCESSES = 64;

    private static final int FROM = 0;
    private static final int TO = 1;
    private static final int LATENCY = 2;
    private static final int NEXT_IN = 3;
    private static final int NEXT_OUT = 4;
    private static final int FIELDS = 5;

    private final Target target;
    // By unit. Nodes count on through all regions here, from 1, so those of earlier regions need no clearing.
    private final int[] writers;
    private final int[] latencies;
    private final IntLists readers;
    private int firstNode = 1;

    private final int[] pending = new int[MOST_PENDING_ACCESSES];
    private MachineInstruction[] region = {};
    private int[] firstIn = new int[0];
    private int[] firstOut = new int[0];
    private int[] edges = new int[FIELDS * Long.SIZE];
    private int size;

    Dependences(MachineFunction function, int unitCount) {
        target = function.target();
        writers = new int[unitCount];
        latencies = new int[unitCount];
        readers = new IntLists(unitCount, function.unitCount());
    }

    /** The index after the region that starts at {@code start}. */
    static int endOfRegion(MachineInstruction[] instructions, int start) {
        int end = start;
        while (end < instructions.length - 1 && !instructions[end].isBarrier()) {
            end++;
        }
        return end + 1;
    }

    void build(MachineInstruction[] instructions) {
        firstNode += region.length;
        region = instructions;
        firstIn = new int[region.length];
        firstOut = new int[region.length];
        size = FIELDS;
        boolean readsScc = false;
        int accesses = 0;
        for (int node = 0; node < region.length; node++) {
            addRegisters(node);
            readsScc |= region[node].is(Flag.READS_SCC);
            accesses += region[node].opcode().accessesMemory() ? 1 : 0;
        }
        if (readsScc) {
            addScc();
        }
        if (accesses > 1) {
            addMemory();
        }
    }

    /** The instructions from {@code start} up to {@code end}. */
    static MachineInstruction[] region(MachineInstruction[] instructions, int start, int end) {
        MachineInstruction[] region = new MachineInstruction[end - start];
        System.arraycopy(instructions, start, region, 0, region.length);
        return region;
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

    private void addRegisters(int node) {
        MachineInstruction instruction = region[node];
        for (int index = instruction.operandCount() - 1; index >= 0; index--) {
            if (!(instruction.operand(index) instanceof Registers registers)) {
                continue;
            }
            if (index >= instruction.resultCount()) {
                for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                    read(node, unit);
                }
                continue;
            }
            boolean isCarry = index == instruction.opcode().operandIndex(Slot.CARRY_OUT);
            int latency = isCarry ? Latencies.CARRY : Latencies.of(instruction, target);
            for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                write(node, unit);
                latencies[unit] = latency;
            }
        }
    }

    private void read(int node, int unit) {
        if (writers[unit] >= firstNode) {
            add(writers[unit] - firstNode, node, latencies[unit]);
        }
        readers.add(unit, firstNode + node);
    }

    private void write(int node, int unit) {
        if (writers[unit] >= firstNode) {
            add(writers[unit] - firstNode, node, 1);
        }
        for (int link = readers.first(unit);
                link != IntLists.END && readers.element(link) >= firstNode;
                link = readers.next(link)) {
            add(readers.element(link) - firstNode, node, 0);
        }
        readers.clear(unit);
        writers[unit] = firstNode + node;
    }

    /** Each reader and the write that it reads form a span, which other writes stay before or after. */
    private void addScc() {
        int lastReader = -1;
        int lastWriter = -1;
        int firstUnordered = 0;
        for (int node = 0; node < region.length; node++) {
            MachineInstruction instruction = region[node];
            if (instruction.is(Flag.READS_SCC)) {
                for (; firstUnordered < lastWriter; firstUnordered++) {
                    if (region[firstUnordered].is(Flag.WRITES_SCC)) {
                        add(firstUnordered, lastWriter, 1);
                    }
                }
                add(lastWriter, node, lastWriter < 0 ? 0 : Latencies.of(region[lastWriter], target));
                add(lastReader, node, 0);
                lastReader = node;
            }
            if (instruction.is(Flag.WRITES_SCC)) {
                add(lastReader, node, 0);
                lastWriter = node;
            }
        }
    }

    private void addMemory() {
        int count = 0;
        int lastOrdered = -1;
        for (int node = 0; node < region.length; node++) {
            MachineInstruction instruction = region[node];
            MemoryAccess access = instruction.memory();
            if (!instruction.opcode().accessesMemory()
                    || (access != null && access.kind() == MemoryAccess.Kind.INVARIANT)) {
                continue;
            }
            boolean ordersAll = access == null || access.kind() == MemoryAccess.Kind.ORDERED || count == pending.length;
            add(lastOrdered, node, 0);
            for (int index = 0; index < count; index++) {
                if (ordersAll || conflict(region[pending[index]], instruction)) {
                    add(pending[index], node, 0);
                }
            }
            if (ordersAll) {
                lastOrdered = node;
                count = 0;
            } else {
                pending[count++] = node;
            }
        }
    }

    private static boolean conflict(MachineInstruction first, MachineInstruction second) {
        return (first.is(Flag.MAY_STORE) || second.is(Flag.MAY_STORE))
                && requireNonNull(first.memory()).mayOverlap(requireNonNull(second.memory()));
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
        if (size == edges.length) {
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
