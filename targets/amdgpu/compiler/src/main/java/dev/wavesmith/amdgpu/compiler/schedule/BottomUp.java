package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;

/**
 * List-schedules one region from its end. Among the instructions whose successors are all placed, it prefers:
 *
 * <ol>
 *   <li>a copy, and then a constant, into a fixed register, to keep that register's life short;
 *   <li>the least register pressure above the limits;
 *   <li>the least stall, so a load rises until its latency is covered;
 *   <li>the greatest depth, which is the longest chain of latencies above it;
 *   <li>the latest in the present order.
 * </ol>
 */
final class BottomUp {
    /** Only so many ready instructions are compared, the latest ones, which keeps long regions linear. */
    private static final int WINDOW = 24;
    /** No instruction changes the pressure by much more than this. */
    private static final int PRESSURE_MARGIN = 8;

    private static final int FIXED_COPY = 2;
    private static final int FIXED_CONSTANT = 1;

    private final MachineInstruction[] region;
    private final Dependences dependences;
    private final Pressure pressure;
    private final int vgprLimit;
    private final int sgprLimit;
    private final int[] depths;
    private final int[] unplacedSuccessors;
    private final int[] earliest;
    private final byte[] urgencies;
    private final ReadyList ready;
    private int cycle;

    BottomUp(MachineInstruction[] region, Dependences dependences, Pressure pressure, int vgprLimit, int sgprLimit) {
        this.region = region;
        this.dependences = dependences;
        this.pressure = pressure;
        this.vgprLimit = vgprLimit;
        this.sgprLimit = sgprLimit;
        ready = new ReadyList(region.length);
        depths = new int[region.length];
        unplacedSuccessors = new int[region.length];
        earliest = new int[region.length];
        urgencies = new byte[region.length];
        for (int node = 0; node < depths.length; node++) {
            urgencies[node] = urgency(region[node]);
            for (int edge = dependences.firstIn(node); edge != Dependences.NONE; edge = dependences.nextIn(edge)) {
                depths[node] = Math.max(depths[node], depths[dependences.from(edge)] + dependences.latency(edge));
                unplacedSuccessors[dependences.from(edge)]++;
            }
        }
        for (int node = 0; node < depths.length; node++) {
            if (unplacedSuccessors[node] == 0) {
                ready.add(node);
            }
        }
    }

    private static byte urgency(MachineInstruction instruction) {
        if (!instruction.isCopy() || instruction.registers(0).isVirtual()) {
            return 0;
        }
        return (byte) (instruction.operand(1) instanceof Bits ? FIXED_CONSTANT : FIXED_COPY);
    }

    MachineInstruction[] run() {
        MachineInstruction[] order = new MachineInstruction[region.length];
        for (int slot = order.length - 1; slot >= 0; slot--) {
            boolean staysLast = slot == order.length - 1 && region[slot].isBarrier();
            int node = staysLast ? ready.remove(ready.size() - 1) : pick();
            place(node);
            order[slot] = region[node];
        }
        return order;
    }

    private int pick() {
        int best = ready.size() - 1;
        boolean isTight = best > 0
                && Math.min(vgprLimit - pressure.of(Bank.VGPR), sgprLimit - pressure.of(Bank.SGPR)) <= PRESSURE_MARGIN;
        int bestExcess = isTight ? excess(ready.get(best)) : 0;
        for (int rank = best - 1; rank >= Math.max(ready.size() - WINDOW, 0); rank--) {
            int excess = isTight ? excess(ready.get(rank)) : 0;
            if (isBetter(ready.get(rank), excess, ready.get(best), bestExcess)) {
                best = rank;
                bestExcess = excess;
            }
        }
        return ready.remove(best);
    }

    private boolean isBetter(int node, int excess, int best, int bestExcess) {
        if (urgencies[node] != 0 || urgencies[best] != 0) {
            return urgencies[node] > urgencies[best];
        }
        if (excess != 0 || bestExcess != 0) {
            return excess < bestExcess;
        }
        int longerStall = Math.max(earliest[node], cycle) - Math.max(earliest[best], cycle);
        return longerStall != 0 ? longerStall < 0 : depths[node] > depths[best];
    }

    private int excess(int node) {
        return excess(node, Bank.VGPR, vgprLimit) + excess(node, Bank.SGPR, sgprLimit);
    }

    private int excess(int node, Bank bank, int limit) {
        int room = limit - pressure.of(bank);
        return room > PRESSURE_MARGIN ? 0 : Math.max(pressure.change(region[node], bank) - room, 0);
    }

    private void place(int node) {
        // A copy into a fixed register mostly vanishes, so its source counts as read by the instruction below it.
        int issued =
                urgencies[node] == FIXED_COPY ? cycle - 1 : Math.max(cycle, urgencies[node] != 0 ? 0 : earliest[node]);
        cycle = issued + 1;
        pressure.pass(region[node]);
        for (int edge = dependences.firstIn(node); edge != Dependences.NONE; edge = dependences.nextIn(edge)) {
            int predecessor = dependences.from(edge);
            earliest[predecessor] = Math.max(earliest[predecessor], issued + dependences.latency(edge));
            if (--unplacedSuccessors[predecessor] == 0) {
                ready.add(predecessor);
            }
        }
    }
}
