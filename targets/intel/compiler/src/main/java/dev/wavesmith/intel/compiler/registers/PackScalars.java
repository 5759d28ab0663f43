package dev.wavesmith.intel.compiler.registers;

import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.XeGpu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts uniform values side by side into registers, by a linear scan over their dwords. */
public final class PackScalars implements KernelPass {
    private static final int SLOTS = XeGpu.REGISTER_BYTES / Integer.BYTES;
    /** How many of the newest registers are tried before another is opened. It bounds the time for each value. */
    private static final int MOST_TRIED_SLOTS = 8 * SLOTS;

    @Override
    public void run(KernelCode code) {
        XeLifetimes lifetimes = new XeLifetimes(code);
        List<VirtualRegister> order = lifetimes.inOrder(code);
        List<VirtualRegister> shared = new ArrayList<>();
        int[] slots = new int[code.registers().size()];
        Arrays.fill(slots, -1);
        int[] busyUntil = new int[0];
        int next = 0;
        for (VirtualRegister scalar : order) {
            if (scalar.isAligned()) {
                continue;
            }
            int unit = lifetimes.firstUnit(scalar);
            int size = scalar.bytes() / Integer.BYTES;
            int count = shared.size() * SLOTS;
            int slot = free(busyUntil, count, next, size, lifetimes.starts[unit]);
            if (slot < 0) {
                slot = count;
                shared.add(code.newRegister(XeGpu.REGISTER_BYTES, true));
                busyUntil = count < busyUntil.length ? busyUntil : Arrays.copyOf(busyUntil, 2 * count + SLOTS);
            }
            Arrays.fill(
                    busyUntil,
                    slot,
                    slot + size,
                    lifetimes.crossesCall[unit] ? lifetimes.positions : lifetimes.ends[unit] + 1);
            slots[scalar.number()] = slot;
            next = slot + size;
        }
        code.rewrite(operand -> {
            int slot = slots[operand.number()];
            return slot < 0
                    ? operand
                    : operand.at(
                            operand.file(),
                            shared.get(slot / SLOTS).number(),
                            operand.offset() + slot % SLOTS * Integer.BYTES);
        });
    }

    private static int free(int[] busyUntil, int count, int next, int size, int start) {
        int tried = Math.min(count, MOST_TRIED_SLOTS);
        for (int step = 0; step < tried; step += size) {
            int slot = count - tried + (Math.ceilDiv(next, size) * size + step) % tried;
            if (busyUntil[slot] <= start && busyUntil[slot + size - 1] <= start) {
                return slot;
            }
        }
        return -1;
    }
}
