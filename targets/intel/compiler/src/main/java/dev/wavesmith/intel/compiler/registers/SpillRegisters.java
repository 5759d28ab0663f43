package dev.wavesmith.intel.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Shape;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Space;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps virtual registers in scratch memory, and each in a register only for an instruction. Whole registers move, whatever
 * the execution mask, so a write that may leave some channels as they were reads them first.
 */
final class SpillRegisters {

    private final KernelCode code;
    /** A register with the address zero, to which messages add their offsets. */
    private @Nullable XeOperand origin;

    SpillRegisters(KernelCode code) {
        this.code = code;
    }

    void spill(XeLifetimes lifetimes, int limit) {
        int[] slots = choose(lifetimes, limit);
        boolean isFirst = origin == null;
        XeOperand zero = origin != null ? origin : pinned(Integer.BYTES).region(0, DataType.UD, 1);
        code.registerOf(zero).setPermanent(true);
        origin = zero;
        for (KernelBlock block : code.blocks()) {
            List<KernelInstruction> rewritten = new ArrayList<>();
            int position = block.start();
            for (KernelInstruction instruction : block.instructions()) {
                rewrite(instruction, position++, slots, lifetimes, rewritten);
            }
            block.setInstructions(rewritten);
        }
        if (isFirst) {
            code.entry()
                    .instructions()
                    .addFirst(KernelInstruction.unmasked(XeOpcode.MOV, 1, zero, XeOperand.immediate(DataType.UD, 0)));
        }
    }

    private VirtualRegister pinned(int bytes) {
        VirtualRegister register = code.newRegister(bytes, true);
        register.setPinned(true);
        return register;
    }

    /** Goes through the code, and wherever too much is live, drops what is used the least for its length. */
    private int[] choose(XeLifetimes lifetimes, int limit) {
        int count = code.registers().size();
        // An event is a position, whether a unit starts or ends there, and its register.
        LongStream.Builder events = LongStream.builder();
        double[] costs = new double[count];
        for (VirtualRegister register : code.registers()) {
            long length = 1;
            for (int unit = lifetimes.firstUnit(register);
                    unit < lifetimes.firstUnit(register) + register.registers();
                    unit++) {
                if (lifetimes.ends[unit] >= 0) {
                    events.add(event(lifetimes.starts[unit], true, register))
                            .add(event(lifetimes.ends[unit] + 1, false, register));
                    length += lifetimes.ends[unit] - lifetimes.starts[unit];
                }
                if (lifetimes.crossesCall[unit]) {
                    events.add(event(lifetimes.calleeStart, true, register));
                }
            }
            costs[register.number()] = (double) lifetimes.weights[register.number()] / (double) length;
        }
        int[] slots = new int[count];
        Arrays.fill(slots, -1);
        int[] liveUnits = new int[count];
        int pressure = 0;
        PriorityQueue<Integer> cheapest = new PriorityQueue<>(
                Comparator.<Integer>comparingDouble(number -> costs[number]).thenComparing(number -> number));
        for (long event : events.build().sorted().toArray()) {
            int number = (int) event;
            if (slots[number] < 0) {
                int step = (event >> Integer.SIZE & 1) != 0 ? 1 : -1;
                liveUnits[number] += step;
                pressure += step;
                if (step > 0
                        && liveUnits[number] == 1
                        && !code.registers().get(number).isPinned()) {
                    cheapest.add(number);
                }
            }
            while (pressure > limit && !cheapest.isEmpty()) {
                int victim = cheapest.remove();
                if (liveUnits[victim] > 0 && slots[victim] < 0) {
                    pressure -= liveUnits[victim];
                    slots[victim] = code.resources()
                            .reserveSpill(code.registers().get(victim).registers() * XeGpu.REGISTER_BYTES);
                }
            }
        }
        return slots;
    }

    private static long event(int position, boolean starts, VirtualRegister register) {
        return (2L * position + (starts ? 1 : 0)) << Integer.SIZE | register.number();
    }

    private void rewrite(
            KernelInstruction instruction,
            int position,
            int[] slots,
            XeLifetimes lifetimes,
            List<KernelInstruction> out) {
        List<KernelInstruction> after = new ArrayList<>(0);
        for (int index = 0; index < instruction.operandCount(); index++) {
            XeOperand operand = instruction.operand(index);
            if (!KernelCode.isVirtual(operand) || slots[operand.number()] < 0) {
                continue;
            }
            int first = instruction.firstRegister(index);
            int count = instruction.lastRegister(index) - first + 1;
            VirtualRegister copy = pinned(count * XeGpu.REGISTER_BYTES);
            int slot = slots[operand.number()] + first * XeGpu.REGISTER_BYTES;
            int unit = lifetimes.firstUnit(code.registerOf(operand)) + first;
            if (index > 0
                    || !IntStream.range(unit, unit + count)
                            .allMatch(each -> lifetimes.startsEmpty[each] && lifetimes.starts[each] == position)) {
                move(MemoryOperation.LOAD, copy, slot, instruction, out);
            }
            if (index == 0) {
                move(MemoryOperation.STORE, copy, slot, instruction, after);
            }
            instruction.setOperand(
                    index, operand.at(operand.file(), copy.number(), operand.offset() % XeGpu.REGISTER_BYTES));
        }
        out.add(instruction);
        out.addAll(after);
    }

    private void move(
            MemoryOperation operation,
            VirtualRegister copy,
            int slot,
            KernelInstruction cause,
            List<KernelInstruction> out) {
        for (int done = 0; done < copy.bytes(); ) {
            int bytes = Math.min(Integer.highestOneBit(copy.bytes() - done), MemoryMessages.LONGEST_BLOCK_BYTES);
            XeOperand address = requireNonNull(origin);
            int offset = slot + done;
            if (!Space.SCRATCH.holdsOffset(offset)) {
                address = pinned(Integer.BYTES).region(0, DataType.UD, 1);
                out.add(KernelInstruction.unmasked(XeOpcode.MOV, 1, address, XeOperand.immediate(DataType.UD, offset)));
                offset = 0;
            }
            Shape shape = new Shape(Space.SCRATCH, 1, Integer.BYTES, bytes / Integer.BYTES, offset);
            XeOperand data = copy.region(done, DataType.UD, 1);
            boolean loads = operation == MemoryOperation.LOAD;
            KernelInstruction message = MemoryMessages.of(
                    operation, shape, loads ? data : XeOperand.NULL, address, loads ? XeOperand.NULL : data);
            message.setOrigin(cause.origin());
            message.setSpill(true);
            out.add(message);
            done += bytes;
        }
    }
}
