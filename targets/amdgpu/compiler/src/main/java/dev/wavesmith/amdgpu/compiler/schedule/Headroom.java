package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import org.jspecify.annotations.Nullable;

/**
 * Says whether an instruction may be placed ahead of its turn without one bank going over its limit, then or later.
 *
 * <p>A list scheduler that looks only at the present pressure fills the registers with work begun, and then has none
 * left to finish any. This keeps the promise of the banker's algorithm (Dijkstra, 1965): placing the remaining nodes
 * in their old order is always a way to finish within the limit, or within what that order needed anyway. It holds the
 * change in pressure that each would make in that order, in a tree that gives the highest point of any run of them.
 */
final class Headroom {
    private final Bank bank;
    private final RegisterPressure pressure;
    private final Dependences graph;

    /** By unit, while the old order is passed: the node that made it live. */
    private final int[] openersByUnit;

    /** For each dword that each node reads, in turn: the last node that reads the same value. */
    private int[] openers = new int[Long.SIZE];

    /** By node: where its part of {@link #openers} starts. */
    private int[] firstOpeners = {};

    // A binary tree over the nodes: the sum of the changes, and the highest that they reach from the bottom up.
    private int[] sums = {};
    private int[] highs = {};
    private int leaves;

    private int limit;

    /** Whether any order could reach the limit. If not, nothing is kept. */
    private boolean isTight;

    /** All banks may share {@code openersByUnit}. */
    Headroom(Bank bank, RegisterPressure pressure, Dependences graph, int[] openersByUnit) {
        this.bank = bank;
        this.pressure = pressure;
        this.graph = graph;
        this.openersByUnit = openersByUnit;
    }

    /** Takes up the graph's stretch, at whose end the pressure stands and is left. */
    void begin(int mostLive) {
        limit = mostLive;
        int dwordsRead = graph.dwordsRead(bank);
        isTight = dwordsRead > 0 && pressure.of(bank) + dwordsRead > limit;
        if (!isTight) {
            return;
        }
        leaves = Integer.highestOneBit(graph.count()) * 2;
        if (sums.length < 2 * leaves) {
            sums = new int[2 * leaves];
            highs = new int[2 * leaves];
            firstOpeners = new int[leaves];
        }
        openers = openers.length < dwordsRead ? new int[2 * dwordsRead] : openers;
        passOldOrder();
        for (int leaf = 0; leaf < leaves; leaf++) {
            sums[leaves + leaf] = leaf < graph.count() ? sums[leaves + leaf] : 0;
            highs[leaves + leaf] = Math.max(sums[leaves + leaf], 0);
        }
        for (int parent = leaves - 1; parent > 0; parent--) {
            combine(parent);
        }
    }

    private void passOldOrder() {
        int mark = pressure.mark();
        int[] peaks = pressure.peaks();
        int next = 0;
        for (int node = graph.count() - 1; node >= 0; node--) {
            MachineInstruction instruction = graph.instruction(node);
            firstOpeners[node] = next;
            for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
                if (counted(instruction, index) instanceof Registers source) {
                    boolean isRewritten = instruction.writes(source);
                    for (int unit = source.unit(); unit < source.end(); unit++) {
                        openersByUnit[unit] = pressure.isLive(unit) && !isRewritten ? openersByUnit[unit] : node;
                        openers[next++] = openersByUnit[unit];
                    }
                }
            }
            int before = pressure.of(bank);
            pressure.pass(instruction);
            sums[leaves + node] = pressure.of(bank) - before;
        }
        pressure.rewind(mark);
        pressure.setPeaks(peaks);
    }

    private @Nullable Registers counted(MachineInstruction instruction, int index) {
        return instruction.operand(index) instanceof Registers source && source.bank() == bank && source.isVirtual()
                ? source
                : null;
    }

    /** Whether a ready node may be placed now, though later ones are not. */
    boolean allows(int node) {
        if (!isTight) {
            return true;
        }
        int change = pressure.change(graph.instruction(node), bank);
        return change <= 0 || pressure.of(bank) + change + highestAfter(node) <= limit;
    }

    /** Notes that a node is about to be placed, and so opens the lives that a later reader would have. */
    void place(int node) {
        if (!isTight) {
            return;
        }
        MachineInstruction instruction = graph.instruction(node);
        int next = firstOpeners[node];
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (counted(instruction, index) instanceof Registers source && !isReadEarlier(instruction, index)) {
                for (int dword = 0; dword < source.dwords(); dword++) {
                    int opener = openers[next + dword];
                    if (opener != node && !pressure.isLive(source.unit() + dword)) {
                        set(opener, sums[leaves + opener] - 1);
                    }
                }
            }
            next += counted(instruction, index) instanceof Registers source ? source.dwords() : 0;
        }
        set(node, 0);
    }

    private static boolean isReadEarlier(MachineInstruction instruction, int index) {
        for (int other = instruction.resultCount(); other < index; other++) {
            if (instruction.operand(other).equals(instruction.operand(index))) {
                return true;
            }
        }
        return false;
    }

    /** The most that the unplaced nodes after this one would add to the present pressure. */
    private int highestAfter(int node) {
        int high = 0;
        for (int child = leaves + node; child > 1; child /= 2) {
            if (child % 2 == 0) {
                high = Math.max(highs[child + 1], sums[child + 1] + high);
            }
        }
        return high;
    }

    private void set(int node, int change) {
        if (sums[leaves + node] != change) {
            sums[leaves + node] = change;
            highs[leaves + node] = Math.max(change, 0);
            for (int parent = (leaves + node) / 2; parent > 0; parent /= 2) {
                combine(parent);
            }
        }
    }

    private void combine(int parent) {
        int later = 2 * parent + 1;
        sums[parent] = sums[later] + sums[later - 1];
        highs[parent] = Math.max(highs[later], sums[later] + highs[later - 1]);
    }
}
