package dev.wavesmith.intel.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When each register's worth of a virtual register, a <em>unit</em>, is live. What lives across a call is live in all
 * the functions that follow the kernel, too.
 */
final class XeLifetimes {
    final int positions;
    /** The position of the first function after the kernel. */
    final int calleeStart;

    final int[] starts;
    /** Negative for a unit that nothing names. */
    final int[] ends;

    final boolean[] crossesCall;
    /** Whether a unit's first write finds nothing in it that matters. */
    final boolean[] startsEmpty;
    /** By virtual register: its references, each counted as often as it may run. */
    final int[] weights;

    private final int[] firstUnits;

    XeLifetimes(KernelCode code) {
        positions = code.number();
        firstUnits = new int[code.registers().size() + 1];
        for (VirtualRegister register : code.registers()) {
            firstUnits[register.number() + 1] = firstUnits[register.number()] + register.registers();
        }
        int units = firstUnits[code.registers().size()];
        starts = new int[units];
        ends = new int[units];
        Arrays.fill(ends, -1);
        crossesCall = new boolean[units];
        startsEmpty = new boolean[units];
        weights = new int[code.registers().size()];
        KernelBlock.@Nullable Span[] loops = new KernelBlock.Span[positions];
        BitSet calls = new BitSet();
        int firstCallee = positions;
        for (KernelBlock block : code.blocks()) {
            int position = block.start();
            for (KernelInstruction instruction : block.instructions()) {
                loops[position] = block.loop();
                if (instruction.opcode() == XeOpcode.CALL) {
                    calls.set(position);
                    firstCallee = Math.min(
                            firstCallee, requireNonNull(instruction.jumpBlock()).start());
                }
                note(instruction, position++, block.weight());
            }
        }
        calleeStart = firstCallee;
        for (VirtualRegister register : code.registers()) {
            for (int unit = firstUnit(register); unit < firstUnits[register.number() + 1]; unit++) {
                if (ends[unit] >= 0) {
                    extend(unit, register, loops, calls);
                }
            }
        }
    }

    int firstUnit(VirtualRegister register) {
        return firstUnits[register.number()];
    }

    private void note(KernelInstruction instruction, int position, int weight) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            XeOperand operand = instruction.operand(index);
            if (KernelCode.isVirtual(operand)) {
                int base = firstUnits[operand.number()];
                weights[operand.number()] =
                        (int) Math.min((long) weights[operand.number()] + weight, Integer.MAX_VALUE);
                for (int unit = base + instruction.firstRegister(index);
                        unit <= base + instruction.lastRegister(index);
                        unit++) {
                    starts[unit] = ends[unit] < 0 ? position : starts[unit];
                    ends[unit] = position;
                }
            }
        }
    }

    private void extend(int unit, VirtualRegister register, KernelBlock.@Nullable Span[] loops, BitSet calls) {
        int first = register.home() >= 0 || register.isPermanent() ? 0 : starts[unit];
        int last = register.isPermanent() ? positions - 1 : ends[unit];
        starts[unit] = first;
        ends[unit] = last;
        startsEmpty[unit] = true;
        for (KernelBlock.Span loop = loops[first]; loop != null && loop.last() < last; loop = loop.parent()) {
            starts[unit] = loop.first();
            startsEmpty[unit] = false;
        }
        for (KernelBlock.Span loop = loops[last]; loop != null && loop.first() > first; loop = loop.parent()) {
            ends[unit] = loop.last();
        }
        int call = calls.nextSetBit(starts[unit]);
        if (call >= 0 && call < ends[unit]) {
            crossesCall[unit] = ends[unit] < calleeStart;
            startsEmpty[unit] &= starts[unit] < calleeStart;
            starts[unit] = Math.min(starts[unit], calleeStart);
            ends[unit] = crossesCall[unit] ? ends[unit] : positions - 1;
        }
    }

    /** The first position at which any part of a register is live; negative if there is none. */
    int start(VirtualRegister register) {
        int start = -1;
        for (int unit = firstUnit(register); unit < firstUnits[register.number() + 1]; unit++) {
            start = ends[unit] >= 0 && (start < 0 || starts[unit] < start) ? starts[unit] : start;
        }
        return start;
    }

    /** The registers that are live anywhere, the earliest first. */
    List<VirtualRegister> inOrder(KernelCode code) {
        long[] keys = new long[code.registers().size()];
        int count = 0;
        for (VirtualRegister register : code.registers()) {
            int start = start(register);
            if (start >= 0) {
                keys[count++] = (long) start << Integer.SIZE | register.number();
            }
        }
        Arrays.sort(keys, 0, count);
        List<VirtualRegister> order = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            order.add(code.registers().get((int) keys[index]));
        }
        return order;
    }

    /** How many units are live at each position. */
    int[] pressure() {
        int[] live = new int[positions + 1];
        for (int unit = 0; unit < ends.length; unit++) {
            if (ends[unit] >= 0) {
                live[starts[unit]]++;
                live[ends[unit] + 1]--;
                live[calleeStart] += crossesCall[unit] ? 1 : 0;
            }
        }
        for (int position = 1; position < positions; position++) {
            live[position] += live[position - 1];
        }
        live[positions] = 0;
        return live;
    }
}
