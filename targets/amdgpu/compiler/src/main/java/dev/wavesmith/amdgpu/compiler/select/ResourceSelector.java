package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.Arrays;

/** What buffer and image intrinsics have in common: the cache policy argument, and data of several channels. */
abstract class ResourceSelector extends Selector {
    /** On an atomic, whether the result is used decides this bit. */
    private static final int POLICY_RETURNS = 1;

    private static final int POLICY_VOLATILE = 1 << 31;

    private final MemoryModel model;

    ResourceSelector(Selection selection) {
        super(selection);
        model = new MemoryModel(selection);
    }

    /** Adds an access with the cache bits that its policy asks for. */
    final void add(MachineInstruction access, Instruction call, int policyArgument) {
        int policy = immediate(call, policyArgument);
        boolean isVolatile = (policy & POLICY_VOLATILE) != 0;
        CacheControl caches = selection.caches();
        caches.applyPolicy(access, access.is(Flag.ATOMIC) ? policy & ~POLICY_RETURNS : policy);
        if (isVolatile) {
            caches.bypass(access);
        }
        model.prepareFor(access);
        if (access.is(Flag.ATOMIC) && access.operand(0) != OFF) {
            caches.askForOldValue(access);
        }
        AccessedMemory.Kind kind = call.mayReadMemory() || call.mayWriteMemory()
                ? AccessedMemory.Kind.PLAIN
                : AccessedMemory.Kind.INVARIANT;
        boolean isOrdered = isVolatile || access.is(Flag.ATOMIC) || call.is(Intrinsic.AMDGCN_BUFFER_LOAD_ATOMIC);
        builder.add(access.setMemory(
                AccessedMemory.in(AmdgpuSpace.GLOBAL, isOrdered ? AccessedMemory.Kind.ORDERED : kind)));
        if (isVolatile && !access.is(Flag.ATOMIC)) {
            model.completeVolatile(!access.is(Flag.MAY_STORE));
        }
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

    /** What a load gives beside any status. */
    static Type dataType(Instruction load) {
        return load.type().isAggregate() ? load.type().elementType(0) : load.type();
    }

    /** Makes a load report failure in one more register. What it does not write then has to hold zero. */
    final void askForStatus(MachineInstruction load) {
        Registers result = builder.newRegisters(Bank.VGPR, load.registers(0).dwords() + 1);
        values.copy(result, Values.split(Bits.ZERO, result.dwords()));
        load.setOperand(0, result);
        load.alsoReading(result);
    }

    /** Defines the result of a call; its status, if it has one, is in the last register. */
    final void defineResult(Instruction call, Operand result, boolean hasStatus, boolean isHalf) {
        if (result instanceof Registers loaded
                && (hasStatus || isHalf)
                && !call.type().isVoid()) {
            int data = loaded.dwords() - (hasStatus ? 1 : 0);
            Operand[] channels = Values.split(loaded, data);
            Operand[] dwords = Values.resize(
                    isHalf && target.has(Feature.UNPACKED_D16) ? packed(channels) : channels,
                    values.dwordCount(call.type()));
            if (hasStatus && call.type().isAggregate()) {
                dwords[dwords.length - 1] = loaded.dword(data);
            }
            values.defineParts(call, dwords);
        } else if (!call.type().isVoid()) {
            values.defineParts(call, result);
        }
    }

    /** Whether the channels are 16 bits wide, two in a register. */
    final boolean hasHalfChannels(Type data) {
        boolean isHalf = values.bits(data.scalar()) == Short.SIZE;
        if (isHalf && !target.has(Feature.INSTRUCTIONS_16_BIT)) {
            throw builder.lacks("16-bit channels", gpu -> gpu.has(Feature.INSTRUCTIONS_16_BIT));
        }
        return isHalf;
    }

    /** The registers that so many channels take. */
    final int channelDwords(int channels, boolean isHalf) {
        return isHalf && !target.has(Feature.UNPACKED_D16) ? Math.ceilDiv(channels, 2) : channels;
    }

    /** The dwords of a value as a store takes them. */
    final Operand[] storedChannels(Value data, boolean isHalf) {
        Operand[] dwords = values.dwords(data);
        if (!isHalf || !target.has(Feature.UNPACKED_D16)) {
            return dwords;
        }
        Operand[] halves = new Operand[data.type().lanes()];
        Arrays.setAll(
                halves,
                half -> selection
                        .dwords()
                        .shift(Opcode.LSHR, Values.defined(dwords[half / 2]), Bits.of(half % 2 * Short.SIZE)));
        return halves;
    }

    private Operand[] packed(Operand[] halves) {
        Operand[] dwords = new Operand[Math.ceilDiv(halves.length, 2)];
        Arrays.setAll(
                dwords,
                dword -> 2 * dword + 1 < halves.length
                        ? selection.dwords().pack(halves[2 * dword], halves[2 * dword + 1])
                        : halves[2 * dword]);
        return dwords;
    }
}
