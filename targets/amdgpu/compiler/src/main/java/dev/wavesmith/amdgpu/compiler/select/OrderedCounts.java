package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_ORDERED_COUNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_ATOMIC_ORDERED_ADD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_EVENT;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** Selects the counters that waves update in the order of their primitives, or that streamed output keeps. */
final class OrderedCounts extends Selector {
    private static final int LAST_COUNTER = 0x3f;
    private static final int DWORDS_SHIFT = 24;
    private static final int MOST_DWORDS = 4;

    // The high byte of the offset of ds_ordered_count.
    private static final int RELEASE_BIT = 8;
    private static final int DONE_BIT = 9;
    private static final int STAGE_BIT = 10;
    private static final int SWAP_BIT = 12;
    private static final int DWORDS_BIT = 14;

    private final Addresses addresses;

    OrderedCounts(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
    }

    /** The arguments are M0, the value, three that say nothing, the counter, and whether the wave releases it and is done. */
    Operand count(Instruction call) {
        int index = immediate(call, 5);
        int dwords = target.has(Feature.WAVE32) ? index >>> DWORDS_SHIFT : 1;
        int counter = target.has(Feature.WAVE32) ? index & ((1 << DWORDS_SHIFT) - 1) : index;
        if (counter < 0 || counter > LAST_COUNTER || dwords < 1 || dwords > MOST_DWORDS) {
            throw builder.error(call.callee().name() + " has a bad index");
        }
        if (immediate(call, 7) > immediate(call, 6)) {
            throw builder.error("a wave that is done with an ordered count must release it");
        }
        int control = counter * Integer.BYTES
                | immediate(call, 6) << RELEASE_BIT
                | immediate(call, 7) << DONE_BIT
                | (target.has(Feature.ATTRIBUTE_RING) ? 0 : stage()) << STAGE_BIT
                | (call.is(Intrinsic.AMDGCN_DS_ORDERED_SWAP) ? 1 : 0) << SWAP_BIT
                | (dwords - 1) << DWORDS_BIT;
        builder.setM0(values.low(call.operand(0)));
        return inGds(builder.prepare(DS_ORDERED_COUNT, values.in(Bank.VGPR, call.operand(1))), control);
    }

    private int stage() {
        return switch (selection.function().callingConvention()) {
            case AMDGPU_PS -> 1;
            case AMDGPU_VS -> 2;
            case AMDGPU_GS -> 3;
            case AMDGPU_HS, AMDGPU_LS, AMDGPU_ES -> throw builder.error("this stage has no ordered counts");
            default -> 0;
        };
    }

    Registers updateStreamRegister(Instruction call, GpuOpcode opcode) {
        return inGds(builder.prepare(opcode, values.in(Bank.VGPR, call.operand(0))), immediate(call, 1));
    }

    private Registers inGds(MachineInstruction access, int offset) {
        access.set(Field.GDS, 1).set(Field.OFFSET, offset & MemoryOffsets.max(access.opcode(), target));
        return builder.add(access).registers(0);
    }

    Operand addInMemory(Instruction call) {
        GpuOpcode opcode = GLOBAL_ATOMIC_ORDERED_ADD_B64;
        MachineAddress address = addresses.wide(opcode, Pointer.of(call.operand(0)));
        Registers old = builder.newRegisters(Bank.VGPR, 2);
        MachineInstruction access = address.access(opcode, old, values.in(Bank.VGPR, call.operand(1)));
        selection.caches().askForOldValue(access);
        builder.add(access.setMemory(AccessedMemory.in(AmdgpuSpace.GLOBAL, AccessedMemory.Kind.ORDERED)));
        return old;
    }

    /** The last wave that has left its ordered section, which a pixel shader polls. */
    Operand exitingWave() {
        if (!target.has(Feature.APERTURE_REGISTERS) || target.has(Feature.ATTRIBUTE_RING)) {
            throw builder.lacks(
                    "the id of the exiting wave",
                    gpu -> gpu.has(Feature.APERTURE_REGISTERS) && !gpu.has(Feature.ATTRIBUTE_RING));
        }
        builder.keepOrder();
        Registers id = builder.compute(S_MOV_B32, new Registers(Bank.SGPR, Units.EXITING_WAVE, 1));
        builder.append(new MachineInstruction(GpuOpcode.BARRIER).alsoReading(id));
        builder.keepOrder();
        return id;
    }

    /** The bit that asks for this wait changed its place and its sense with gfx12. */
    void awaitExportReady() {
        builder.emit(S_WAIT_EVENT, Bits.of(target.has(Feature.SPLIT_WAIT_COUNTERS) ? 2 : 0));
    }
}
