package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_2ADDR_B64;

import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.Arrays;

/** Selects stores, as few instructions as the address space and the alignment allow. */
final class Stores extends Selector {
    private final Addresses addresses;
    private final Pieces pieces;
    private final MemoryModel model;

    Stores(Selection selection, Addresses addresses, MemoryModel model) {
        super(selection);
        this.addresses = addresses;
        this.pieces = new Pieces(selection);
        this.model = model;
    }

    void select(Instruction store) {
        Pointer pointer = Pointer.of(store.pointer());
        if (pointer.addressSpace() == AmdgpuSpace.CONSTANT_32_BIT) {
            throw builder.error("cannot store to the 32-bit constant address space");
        }
        int bytes = pieces.bytes(store);
        Operand[] all = values.dwords(store.operand(0));
        model.before(store);
        for (int done = 0; done < bytes; ) {
            int size = pieces.next(store, done);
            Operand[] data = Arrays.copyOfRange(all, done / Integer.BYTES, Math.ceilDiv(done + size, Integer.BYTES));
            builder.add(model.describe(piece(store, pointer, done, size, data), store, pointer.plus(done), size));
            done += size;
        }
        model.after(store);
    }

    private MachineInstruction piece(Instruction store, Pointer start, int done, int bytes, Operand[] dwords) {
        Pointer pointer = start.plus(done);
        GpuOpcode opcode = pieces.opcodes(store).store(bytes);
        if (pointer.addressSpace() == AmdgpuSpace.PRIVATE) {
            MachineAddress address = addresses.scratch(pointer);
            return ScratchAccess.of(
                    opcode, values.in(Bank.VGPR, dwords), address.vector(), address.scalar(), address.offset());
        }
        if (pieces.isLdsPair(store, done, bytes)) {
            MachineAddress address = addresses.lds(pointer, Pieces.pairLimit(bytes), bytes / 2);
            Registers first = values.in(Bank.VGPR, Arrays.copyOf(dwords, dwords.length / 2));
            Registers second = values.in(Bank.VGPR, Arrays.copyOfRange(dwords, dwords.length / 2, dwords.length));
            GpuOpcode pair = bytes == Long.BYTES ? DS_STORE_2ADDR_B32 : DS_STORE_2ADDR_B64;
            return Pieces.withPairOffsets(
                    new MachineInstruction(pair, address.vector(), first, second), address, bytes);
        }
        MachineAddress address = opcode.unit() == Unit.LDS
                ? addresses.lds(pointer, MemoryOffsets.max(opcode, target), 1)
                : addresses.wide(opcode, pointer);
        return address.access(opcode, Absent.OFF, values.in(Bank.VGPR, dwords));
    }
}
