package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_STRIDE64_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_STRIDE64_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_STRIDE64_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_STRIDE64_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B64;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.AccessIdentity;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two loads or two stores of 4 or 8 bytes through the same LDS address into one instruction with two offsets. A
 * pair of loads stands where the first did, and a pair of stores where the second did.
 *
 * <p>Expects virtual registers before coalescing. Two loads are joined only if that costs no copy: their results go
 * into no tuple, or side by side into the same one.
 */
public final class PairLdsAccesses implements MachinePass {
    /** How many accesses without a partner are remembered. A load that moves further up holds its registers for too long. */
    private static final int WINDOW = 8;

    private static final int LARGEST_OFFSET = 255;
    private static final int WIDE_STRIDE = 64;

    private enum Form {
        LOAD_32(DS_LOAD_B32, DS_LOAD_2ADDR_B32, DS_LOAD_2ADDR_STRIDE64_B32, Integer.BYTES),
        LOAD_64(DS_LOAD_B64, DS_LOAD_2ADDR_B64, DS_LOAD_2ADDR_STRIDE64_B64, Long.BYTES),
        STORE_32(DS_STORE_B32, DS_STORE_2ADDR_B32, DS_STORE_2ADDR_STRIDE64_B32, Integer.BYTES),
        STORE_64(DS_STORE_B64, DS_STORE_2ADDR_B64, DS_STORE_2ADDR_STRIDE64_B64, Long.BYTES);

        private static final List<Form> ALL = List.of(values());

        final GpuOpcode single;
        final GpuOpcode pair;
        final GpuOpcode widePair;
        final int bytes;

        Form(GpuOpcode single, GpuOpcode pair, GpuOpcode widePair, int bytes) {
            this.single = single;
            this.pair = pair;
            this.widePair = widePair;
            this.bytes = bytes;
        }

        static @Nullable Form of(MachineInstruction access) {
            for (Form form : ALL) {
                if (form.single == access.opcode()) {
                    return form;
                }
            }
            return null;
        }

        /** The bytes that an offset of the pair counts in, or 0 if neither form holds both. */
        int strideFor(int first, int second) {
            for (int stride = bytes; stride <= bytes * WIDE_STRIDE; stride *= WIDE_STRIDE) {
                if (first != second
                        && (first | second) % stride == 0
                        && Math.max(first, second) / stride <= LARGEST_OFFSET) {
                    return stride;
                }
            }
            return 0;
        }
    }

    @Override
    public void run(MachineFunction function) {
        Pairing pairing = null;
        for (MachineBlock block : function.blocks()) {
            if (block.has(Unit.LDS)) {
                pairing = pairing != null ? pairing : new Pairing(function);
                pairing.run(block);
            }
        }
    }

    /** The state for one function. */
    private static final class Pairing {
        private final MachineFunction function;

        /** By unit: the dword of a tuple that it is copied to, or 0. */
        private final int[] copiedTo;

        private final List<@Nullable MachineInstruction> code = new ArrayList<>();

        /** The positions of accesses that can still move together: all loads, or all stores through one address. */
        private final List<Integer> waiting = new ArrayList<>();

        Pairing(MachineFunction function) {
            this.function = function;
            copiedTo = new int[function.unitCount()];
            for (MachineBlock block : function.blocks()) {
                for (MachineInstruction copy : block.code()) {
                    if (copy.isCopy()
                            && copy.operand(1) instanceof Registers source
                            && copy.registers(0).isVirtual()
                            && function.whole(copy.registers(0).unit()).dwords() > source.dwords()) {
                        copiedTo[source.unit()] = copy.registers(0).unit();
                    }
                }
            }
        }

        void run(MachineBlock block) {
            code.clear();
            waiting.clear();
            for (MachineInstruction instruction : block.code()) {
                Form form = instruction.unit() == Unit.LDS && isPlain(instruction) ? Form.of(instruction) : null;
                if (!waiting.isEmpty() && separates(instruction, form, waiting(0))) {
                    waiting.clear();
                }
                if (form == null || !join(instruction, form)) {
                    remember(instruction, form);
                }
            }
            InstructionList kept = new InstructionList(code.size());
            for (MachineInstruction instruction : code) {
                if (instruction != null) {
                    kept.add(instruction);
                }
            }
            block.setInstructions(kept);
        }

        private static boolean isPlain(MachineInstruction access) {
            return access.memory() instanceof AccessedMemory memory
                    && memory.kind() == AccessedMemory.Kind.PLAIN
                    && access.get(Field.GDS) == 0;
        }

        private MachineInstruction waiting(int index) {
            return requireNonNull(code.get(waiting.get(index)));
        }

        /** A store may pass those of its own size and address at other offsets; a load may pass any other load. */
        private boolean separates(MachineInstruction instruction, @Nullable Form form, MachineInstruction earlier) {
            AccessedMemory memory = instruction.memory();
            if (instruction.isBarrier()
                    || instruction.writes(Registers.M0)
                    || (memory != null && memory.kind() == AccessedMemory.Kind.ORDERED)) {
                return true;
            }
            if (!instruction.opcode().accessesMemory() || (memory != null && !memory.mayReachLds())) {
                return false;
            }
            if (!earlier.is(Flag.MAY_STORE)) {
                return instruction.is(Flag.MAY_STORE) || instruction.unit() != Unit.LDS;
            }
            if (form == null || instruction.opcode() != earlier.opcode() || !hasSameAddress(instruction, earlier)) {
                return true;
            }
            for (int index = 0; index < waiting.size(); index++) {
                if (Math.abs(waiting(index).get(Field.OFFSET) - instruction.get(Field.OFFSET)) < form.bytes) {
                    return true;
                }
            }
            return false;
        }

        private static boolean hasSameAddress(MachineInstruction first, MachineInstruction second) {
            return first.operand(Slot.ADDRESS) instanceof Registers address
                    && address.isVirtual()
                    && address.equals(second.operand(Slot.ADDRESS));
        }

        private void remember(MachineInstruction instruction, @Nullable Form form) {
            if (form != null
                    && (waiting.isEmpty() || waiting(0).is(Flag.MAY_STORE) == instruction.is(Flag.MAY_STORE))) {
                if (waiting.size() == WINDOW) {
                    waiting.removeFirst();
                }
                waiting.add(code.size());
            }
            code.add(instruction);
            if (form != null && instruction.is(Flag.MAY_LOAD)) {
                // Room for the copies out of a pair.
                code.add(null);
            }
        }

        private boolean join(MachineInstruction later, Form form) {
            for (int index = waiting.size() - 1; index >= 0; index--) {
                MachineInstruction earlier = waiting(index);
                int stride = earlier.opcode() == later.opcode() && hasSameAddress(earlier, later)
                        ? form.strideFor(earlier.get(Field.OFFSET), later.get(Field.OFFSET))
                        : 0;
                if (stride == 0) {
                    continue;
                }
                if (later.is(Flag.MAY_STORE)) {
                    code.set(waiting.remove(/* index */ index), null);
                    code.add(pair(
                            form, stride, earlier, later, earlier.operand(0), earlier.operand(1), later.operand(1)));
                    return true;
                }
                if (fitInOrder(earlier.registers(0), later.registers(0))
                        || fitInOrder(later.registers(0), earlier.registers(0))) {
                    joinLoads(form, stride, waiting.remove(/* index */ index), later);
                    return true;
                }
            }
            return false;
        }

        private boolean fitInOrder(Registers low, Registers high) {
            int first = copiedTo[low.unit()];
            int second = copiedTo[high.unit()];
            if (function.frame().isWaveWide(low.unit()) || !low.isVirtual() || !high.isVirtual()) {
                return false;
            }
            if (first == 0 || second == 0) {
                return first == second;
            }
            Registers tuple = function.whole(first);
            return second == first + low.dwords() && second < tuple.end() && (first - tuple.unit()) % 2 == 0;
        }

        private void joinLoads(Form form, int stride, int position, MachineInstruction later) {
            MachineInstruction earlier = requireNonNull(code.get(position));
            boolean isInOrder = fitInOrder(earlier.registers(0), later.registers(0));
            int dwords = form.bytes / Integer.BYTES;
            Registers both = function.newRegisters(Bank.VGPR, 2 * dwords);
            code.set(
                    position,
                    pair(
                            form,
                            stride,
                            isInOrder ? earlier : later,
                            isInOrder ? later : earlier,
                            both,
                            earlier.operand(1)));
            code.set(
                    position + 1,
                    new MachineInstruction(COPY, earlier.operand(0), both.part(isInOrder ? 0 : dwords, dwords))
                            .setOrigin(earlier.origin()));
            code.add(new MachineInstruction(COPY, later.operand(0), both.part(isInOrder ? dwords : 0, dwords))
                    .setOrigin(later.origin()));
        }

        @SuppressWarnings("ReferenceEquality")
        private static AccessedMemory spanning(AccessedMemory first, AccessedMemory second) {
            long start = Math.min(first.offset(), second.offset());
            int bytes = (int) Math.abs(first.offset() - second.offset()) + first.bytes();
            return new AccessedMemory(
                    first.addressSpace(),
                    first.kind(),
                    first.base() == second.base() ? first.base() : null,
                    start,
                    bytes,
                    first.identity().equals(second.identity()) ? first.identity() : AccessIdentity.UNKNOWN,
                    false);
        }

        private static MachineInstruction pair(
                Form form, int stride, MachineInstruction first, MachineInstruction second, Operand... operands) {
            MachineInstruction pair =
                    new MachineInstruction(stride == form.bytes ? form.pair : form.widePair, operands);
            pair.set(Field.OFFSET0, first.get(Field.OFFSET) / stride)
                    .set(Field.OFFSET1, second.get(Field.OFFSET) / stride);
            if (first.reads(Registers.M0)) {
                pair.alsoReading(Registers.M0);
            }
            return pair.setMemory(spanning(requireNonNull(first.memory()), requireNonNull(second.memory())))
                    .setOrigin(first.origin());
        }
    }
}
