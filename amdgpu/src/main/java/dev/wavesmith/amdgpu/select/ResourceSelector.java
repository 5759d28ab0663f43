package dev.wavesmith.amdgpu.select;

import static dev.wavesmith.amdgpu.mir.Absent.OFF;

import dev.wavesmith.amdgpu.mir.Bank;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MemoryAccess;
import dev.wavesmith.amdgpu.mir.Operand;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Flag;

/** What buffer and image intrinsics have in common: the cache policy argument, and data of several channels. */
abstract class ResourceSelector extends Selector {
    private static final int POLICY_GLC = 1;
    private static final int POLICY_SLC = 2;
    private static final int POLICY_DLC = 4;
    private static final int POLICY_VOLATILE = 1 << 31;

    ResourceSelector(Selection selection) {
        super(selection);
    }

    /** Adds an access with the cache bits that its policy asks for. */
    final void add(MachineInstruction access, Instruction call, int policyArgument) {
        int policy = immediate(call, policyArgument);
        boolean isVolatile = (policy & POLICY_VOLATILE) != 0;
        boolean isCoherent = (policy & POLICY_GLC) != 0 || (isVolatile && access.resultCount() > 0);
        access.set(Field.GLC, (access.is(Flag.ATOMIC) ? access.operand(0) != OFF : isCoherent) ? 1 : 0);
        access.set(Field.SLC, (policy & POLICY_SLC) != 0 ? 1 : 0);
        access.set(Field.DLC, (policy & POLICY_DLC) != 0 && target.has(Feature.GL1_CACHE) ? 1 : 0);
        MemoryAccess.Kind kind =
                call.mayReadMemory() || call.mayWriteMemory() ? MemoryAccess.Kind.PLAIN : MemoryAccess.Kind.INVARIANT;
        boolean isOrdered = isVolatile || access.is(Flag.ATOMIC);
        builder.add(
                access.setMemory(MemoryAccess.in(MemoryAccess.GLOBAL, isOrdered ? MemoryAccess.Kind.ORDERED : kind)));
    }

    /** The data of an atomic: one value, or the new and the expected one. */
    final Registers atomicData(Instruction call, int count) {
        return values.in(
                Bank.VGPR,
                count == 1 ? values.dwords(call.operand(0)) : values.concatenate(call.operand(0), call.operand(1)));
    }

    /** Where an atomic leaves the old value, which is over its data. */
    final Operand atomicResult(Instruction call, Registers data) {
        return call.hasUses() ? builder.newRegisters(Bank.VGPR, data.dwords()) : OFF;
    }

    /** Whether the channels are 16 bits wide, two in a register. */
    final boolean hasHalfChannels(Type data) {
        if (data.isAggregate()) {
            throw builder.error("the texture-fail status of a buffer or image access is not supported");
        }
        boolean isHalf = values.bits(data.scalar()) == Short.SIZE;
        if (isHalf && !target.has(Feature.D16_MEMORY)) {
            throw builder.error(target.gpu() + " has no 16-bit buffer or image channels");
        }
        return isHalf;
    }
}
