package dev.wavesmith.amdgpu.select;

import static dev.wavesmith.amdgpu.mir.Absent.OFF;

import dev.wavesmith.amdgpu.mir.Bank;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MemoryAccess;
import dev.wavesmith.amdgpu.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.mir.Operand;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.ir.BufferAccess;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.GpuOpcode;

/** Selects the LDS operations whose address is in M0: loads straight from memory, and the append counters. */
final class LdsTransfers extends ResourceSelector {
    private final Addresses addresses;

    LdsTransfers(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
    }

    /** The arguments are the two addresses, the bytes for each lane, an offset that both share, and the policy. */
    void selectGlobalLoad(Instruction call) {
        if (call.operand(0).type().addressSpace() != MemoryAccess.GLOBAL) {
            throw selection.cannotSelect(call);
        }
        GpuOpcode opcode = loadOpcode(MemoryOpcodes.GLOBAL, call, 2);
        Address address = addresses.wide(opcode, new Pointer(call.operand(0), 0, true));
        MachineInstruction load = new MachineInstruction(opcode, OFF, address.vector(), address.scalar());
        addLoad(load.set(Field.OFFSET, immediate(call, 3)), call);
    }

    void selectBufferLoad(Instruction call) {
        BufferAccess access = BufferAccess.of(call);
        Value offset = call.operand(access.offsetArgument());
        Operand[] vector = access.indexed()
                ? values.concatenate(call.operand(access.indexArgument()), offset)
                : values.dwords(offset);
        MachineInstruction load = new MachineInstruction(
                loadOpcode(MemoryOpcodes.BUFFER, call, 2),
                OFF,
                values.in(Bank.VGPR, vector),
                values.in(Bank.SGPR, call.operand(access.resourceArgument())),
                values.low(call.operand(access.scalarOffsetArgument())));
        load.set(Field.IDXEN, access.indexed() ? 1 : 0).set(Field.OFFEN, 1);
        addLoad(load.set(Field.OFFSET, immediate(call, access.scalarOffsetArgument() + 1)), call);
    }

    private GpuOpcode loadOpcode(MemoryOpcodes family, Instruction call, int sizeArgument) {
        if (!target.has(Feature.LOAD_TO_LDS)) {
            throw builder.lacks("a load into LDS", gpu -> gpu.has(Feature.LOAD_TO_LDS));
        }
        int bytes = immediate(call, sizeArgument);
        if (bytes != Byte.BYTES && bytes != Short.BYTES && bytes != Integer.BYTES) {
            throw builder.error(call.callee().name() + " cannot move " + bytes + " bytes for each lane");
        }
        return family.load(bytes, false);
    }

    /** It reads one memory and writes another, so no access may pass it. */
    private void addLoad(MachineInstruction load, Instruction call) {
        builder.setM0(values.low(call.operand(1)));
        add(load.set(Field.LDS, 1).alsoReading(Registers.M0), call, call.argumentCount() - 1);
        load.setMemory(MemoryAccess.in(MemoryAccess.FLAT, MemoryAccess.Kind.ORDERED));
    }

    Operand count(Instruction call, GpuOpcode opcode) {
        if (call.operand(0).type().addressSpace() != MemoryAccess.LDS) {
            throw selection.cannotSelect(call);
        }
        builder.setM0(values.low(call.operand(0)));
        MachineInstruction counter = builder.prepare(opcode).alsoReading(Registers.M0);
        return builder.append(counter.setMemory(MemoryAccess.in(MemoryAccess.LDS, MemoryAccess.Kind.ORDERED))).operand(0);
    }
}
