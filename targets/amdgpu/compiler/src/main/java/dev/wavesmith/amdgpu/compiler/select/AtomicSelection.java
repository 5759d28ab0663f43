package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_CMPSTORE_B32;

import dev.wavesmith.amdgpu.compiler.lower.AtomicOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;

/** Selects {@code atomicrmw} and {@code cmpxchg}, of the kinds that the GPU has. */
final class AtomicSelection extends Selector {
    private final Addresses addresses;
    private final Pieces pieces;
    private final MemoryModel model;

    AtomicSelection(Selection selection, Addresses addresses, MemoryModel model) {
        super(selection);
        this.addresses = addresses;
        this.pieces = new Pieces(selection);
        this.model = model;
    }

    void select(Instruction atomic) {
        Pointer pointer = Pointer.of(atomic.pointer());
        int bits = values.bits(atomic.operand(1).type());
        Unit family = pieces.opcodes(atomic).store(Integer.BYTES).unit();
        GpuOpcode opcode = AtomicOpcodes.of(atomic, family, target);
        if (opcode == null || pointer.addressSpace() == AmdgpuSpace.PRIVATE) {
            throw selection.cannotSelect(atomic);
        }
        // A buffer instruction leaves the old value over its data, which for a comparison is two values.
        int count = family == Unit.BUFFER && atomic.is(Opcode.CMPXCHG) ? 2 : 1;
        Registers result = builder.newRegisters(Bank.VGPR, count * bits / Integer.SIZE);
        Registers old = result.part(0, bits / Integer.SIZE);
        MachineInstruction access =
                family == Unit.LDS ? inLds(opcode, atomic, pointer, old) : inMemory(opcode, atomic, pointer, result);
        model.before(atomic);
        builder.add(model.describe(access, atomic, pointer, bits / Byte.SIZE));
        model.after(atomic);
        if (atomic.is(Opcode.CMPXCHG) && atomic.hasUses()) {
            GpuOpcode equal = ComparisonOpcodes.vector(Predicate.EQ, bits);
            values.defineParts(atomic, old, builder.compute(equal, old, values.get(atomic.operand(1))));
        } else {
            values.defineParts(atomic, old);
        }
    }

    private MachineInstruction inLds(GpuOpcode opcode, Instruction atomic, Pointer pointer, Registers old) {
        MachineAddress address = addresses.lds(pointer, MemoryOffsets.max(opcode, target), 1);
        List<Operand> operands = new ArrayList<>();
        if (opcode.resultCount() > 0) {
            operands.add(old);
        }
        operands.add(address.vector());
        operands.add(values.in(Bank.VGPR, atomic.operand(1)));
        if (atomic.is(Opcode.CMPXCHG)) {
            boolean takesNewValueFirst = DS_CMPSTORE_B32.existsOn(target);
            operands.add(operands.size() - (takesNewValueFirst ? 1 : 0), values.in(Bank.VGPR, atomic.operand(2)));
        }
        return new MachineInstruction(opcode, operands.toArray(new Operand[0])).set(Field.OFFSET, address.offset());
    }

    private MachineInstruction inMemory(GpuOpcode opcode, Instruction atomic, Pointer pointer, Registers old) {
        MachineAddress address = addresses.wide(opcode, pointer);
        Registers data = atomic.is(Opcode.CMPXCHG)
                ? values.in(Bank.VGPR, values.concatenate(atomic.operand(2), atomic.operand(1)))
                : values.in(Bank.VGPR, atomic.operand(1));
        return address.access(opcode, atomic.hasUses() ? old : OFF, data);
    }
}
