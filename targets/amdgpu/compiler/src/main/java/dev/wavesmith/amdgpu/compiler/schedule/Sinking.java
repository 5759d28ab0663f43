package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Unit;

/**
 * Finds an order of low pressure in one bank, from the bottom up. An instruction is placed as soon as its users are, if that
 * frees registers, alone or with the instructions that only it waits for. Otherwise the old order goes on, or else the
 * instruction that opens the fewest lives. Neither is always better, so both are tried.
 */
final class Sinking {
    /** The most instructions that sink together: enough for a factor that is put together from single elements. */
    private static final int LARGEST_TREE = 40;

    /** Only so many ready instructions are compared, the latest ones, which keeps long stretches linear. */
    private static final int WINDOW = 32;

    /** Which ready instructions may go in place of the latest, if they open fewer lives. */
    private enum Rivals {
        SAME_OPCODE,
        ALL
    }

    private final RegisterPressure pressure;
    private final Dependences graph;
    private final Bank bank;

    /** An order that has more live is no gain. */
    private final int mostVgprs;

    private int[] unplacedSuccessors = {};
    private NodeSet ready = new NodeSet(0);

    /** The nodes in the order in which they are placed, and the pressure's mark before each. */
    private int[] placed = {};

    private int[] marks = {};
    private int[] counts = {};
    private int placedCount;

    /** The ready nodes that have not been tried yet. */
    private int[] fresh = {};

    private int freshCount;

    Sinking(MachineFunction function, RegisterPressure pressure, Bank bank, int mostVgprs) {
        this.bank = bank;
        this.mostVgprs = mostVgprs;
        this.pressure = pressure;
        graph = new Dependences(function, function.unitCount());
    }

    /** Reorders a stretch, at whose end the pressure stands, if that gives a lower peak. Leaves the pressure at its start. */
    void improve(MachineInstruction[] code, int start, int end, int oldPeak, int harmless) {
        graph.build(code, start, end);
        int mark = pressure.mark();
        int lowest = oldPeak;
        for (Rivals rivals : Rivals.values()) {
            if (lowest <= harmless) {
                return;
            }
            pressure.rewind(mark);
            pressure.resetPeaks();
            int peak = order(rivals);
            if (peak < lowest && pressure.peak(Bank.VGPR) <= mostVgprs) {
                lowest = peak;
                for (int rank = 0; rank < placedCount; rank++) {
                    code[end - 1 - rank] = graph.instruction(placed[rank]);
                }
            }
        }
    }

    /** Returns the peak. */
    private int order(Rivals rivals) {
        int count = graph.count();
        unplacedSuccessors = graph.successorCounts();
        ready = new NodeSet(count);
        placed = new int[count];
        marks = new int[count];
        counts = new int[count];
        fresh = new int[count];
        placedCount = 0;
        freshCount = 0;
        int peak = pressure.of(bank);
        for (int node = 0; node < count; node++) {
            if (unplacedSuccessors[node] == 0) {
                ready.add(node);
            }
        }
        if (graph.movable() < count) {
            place(count - 1);
        }
        while (placedCount < count) {
            if (freshCount == 0) {
                place(next(rivals));
            } else if (ready.has(fresh[--freshCount])) {
                trySinking(fresh[freshCount]);
            }
        }
        for (int live : counts) {
            peak = Math.max(peak, live);
        }
        return peak;
    }

    private int next(Rivals rivals) {
        int latest = ready.below(graph.count());
        int best = latest;
        int least = change(latest);
        for (int node = ready.below(latest), seen = 0;
                node != NodeSet.NONE && seen < WINDOW && least > 0;
                node = ready.below(node), seen++) {
            int change = change(node);
            boolean isRival = rivals == Rivals.ALL
                    || graph.instruction(node).opcode()
                            == graph.instruction(latest).opcode();
            if (change < least && (isRival || (change <= 0 && maySink(node)))) {
                best = node;
                least = change;
            }
        }
        return best;
    }

    private int change(int node) {
        return pressure.change(graph.instruction(node), bank);
    }

    /** What writes another bank keeps its turn, since it would free nothing here. A comparison does free its mask. */
    private boolean maySink(int node) {
        MachineInstruction instruction = graph.instruction(node);
        return instruction.resultCount() > 0
                && instruction.operand(0) instanceof Registers result
                && (result.bank() == bank || (instruction.is(Flag.COMPARE) && instruction.unit() == Unit.VALU));
    }

    /** Places a node and those that it makes ready, depth first, and keeps as many as leave the fewest live. */
    private void trySinking(int root) {
        if (!maySink(root)) {
            return;
        }
        int first = placedCount;
        int base = freshCount;
        int kept = first;
        int least = pressure.of(bank);
        fresh[freshCount++] = root;
        while (freshCount > base && placedCount - first < LARGEST_TREE && kept == first) {
            int node = fresh[--freshCount];
            if (maySink(node)) {
                place(node);
                kept = pressure.of(bank) <= least ? placedCount : kept;
            }
        }
        if (kept == first) {
            freshCount = base;
            while (placedCount > first) {
                takeBack();
            }
        }
    }

    private void place(int node) {
        marks[placedCount] = pressure.mark();
        pressure.pass(graph.instruction(node));
        counts[placedCount] = pressure.of(bank);
        placed[placedCount++] = node;
        ready.remove(node);
        for (int edge = graph.firstIn(node); edge != Dependences.NONE; edge = graph.nextIn(edge)) {
            if (--unplacedSuccessors[graph.from(edge)] == 0) {
                ready.add(graph.from(edge));
                fresh[freshCount++] = graph.from(edge);
            }
        }
    }

    private void takeBack() {
        int node = placed[--placedCount];
        pressure.rewind(marks[placedCount]);
        ready.add(node);
        for (int edge = graph.firstIn(node); edge != Dependences.NONE; edge = graph.nextIn(edge)) {
            if (unplacedSuccessors[graph.from(edge)]++ == 0) {
                ready.remove(graph.from(edge));
            }
        }
    }
}
