package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** Selects the loads that hand a matrix tile to the lanes transposed. */
final class TransposingLoads extends Selector {
    private final Addresses addresses;

    TransposingLoads(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
    }

    Operand select(Instruction call, GpuOpcode opcode) {
        boolean isLds = opcode.unit() == Unit.LDS;
        int space = isLds ? AmdgpuSpace.LDS : AmdgpuSpace.GLOBAL;
        Pointer pointer = Pointer.of(call.operand(0));
        // In wave64 each lane has half as much of a global tile.
        int dwords = opcode.operand(0).dwords() / (isLds || target.isWave32() ? 1 : 2);
        if (pointer.addressSpace() != space || dwords != values.dwordCount(call.type())) {
            throw selection.cannotSelect(call);
        }
        MachineAddress address =
                isLds ? addresses.lds(pointer, MemoryOffsets.max(opcode, target), 1) : addresses.wide(opcode, pointer);
        Registers result = builder.newRegisters(Bank.VGPR, dwords);
        MachineInstruction load = isLds
                ? new MachineInstruction(opcode, result, address.vector())
                : new MachineInstruction(opcode, result, address.vector(), address.scalar());
        builder.add(load.set(Field.OFFSET, address.offset())
                .setMemory(AccessedMemory.in(space, AccessedMemory.Kind.PLAIN)));
        return result;
    }
}
