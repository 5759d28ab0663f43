package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_LDS_DWORD;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_LDS_DWORDX3;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_LDS_DWORDX4;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_LDS_UBYTE;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_LDS_USHORT;

import dev.wavesmith.amdgpu.compiler.mir.AccessIdentity;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.BufferAccess;

/** Selects the LDS operations whose address is in M0: loads straight from memory, and the append counters. */
final class LdsTransfers extends ResourceSelector {
    private static final int SIZE_ARGUMENT = 2;

    private final Addresses addresses;

    LdsTransfers(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
    }

    /** The arguments are the two addresses, the bytes for each lane, an offset that both share, and the policy. */
    void selectGlobalLoad(Instruction call) {
        if (call.operand(0).type().addressSpace() != AmdgpuSpace.GLOBAL) {
            throw selection.cannotSelect(call);
        }
        MachineAddress address = addresses.wide(GLOBAL_LOAD_B32, new Pointer(call.operand(0), 0, true));
        MachineInstruction load = GLOBAL_LOAD_LDS_DWORD.existsOn(target)
                ? new MachineInstruction(dedicatedOpcode(call), address.vector(), address.scalar())
                : new MachineInstruction(
                                loadOpcode(MemoryOpcodes.GLOBAL, call), OFF, address.vector(), address.scalar())
                        .set(Field.LDS, 1);
        addLoad(load.set(Field.OFFSET, immediate(call, 3)), call);
    }

    private GpuOpcode dedicatedOpcode(Instruction call) {
        return switch (immediate(call, SIZE_ARGUMENT)) {
            case Byte.BYTES -> GLOBAL_LOAD_LDS_UBYTE;
            case Short.BYTES -> GLOBAL_LOAD_LDS_USHORT;
            case Integer.BYTES -> GLOBAL_LOAD_LDS_DWORD;
            case 3 * Integer.BYTES -> GLOBAL_LOAD_LDS_DWORDX3;
            case 4 * Integer.BYTES -> GLOBAL_LOAD_LDS_DWORDX4;
            default -> throw wrongSize(call);
        };
    }

    private CompileException wrongSize(Instruction call) {
        return builder.error(
                call.callee().name() + " cannot move " + immediate(call, SIZE_ARGUMENT) + " bytes for each lane");
    }

    void selectBufferLoad(Instruction call) {
        BufferAccess access = BufferAccess.of(call);
        Value offset = call.operand(access.offsetArgument());
        Operand[] vector = access.indexed()
                ? values.concatenate(call.operand(access.indexArgument()), offset)
                : values.dwords(offset);
        MachineInstruction load = new MachineInstruction(
                loadOpcode(MemoryOpcodes.BUFFER, call),
                OFF,
                values.in(Bank.VGPR, vector),
                values.in(Bank.SGPR, call.operand(access.resourceArgument())),
                values.low(call.operand(access.scalarOffsetArgument())));
        load.set(Field.IDXEN, access.indexed() ? 1 : 0).set(Field.OFFEN, 1).set(Field.LDS, 1);
        addLoad(load.set(Field.OFFSET, immediate(call, access.scalarOffsetArgument() + 1)), call);
    }

    private GpuOpcode loadOpcode(MemoryOpcodes family, Instruction call) {
        if (!target.has(Feature.LOAD_TO_LDS)) {
            throw builder.lacks("a load into LDS", gpu -> gpu.has(Feature.LOAD_TO_LDS));
        }
        int bytes = immediate(call, SIZE_ARGUMENT);
        if (bytes == 3 * Integer.BYTES || bytes == 4 * Integer.BYTES) {
            if (!target.has(Feature.WIDE_LOAD_TO_LDS)) {
                throw builder.lacks("a load of " + bytes + " bytes into LDS", gpu -> gpu.has(Feature.WIDE_LOAD_TO_LDS));
            }
        } else if (bytes != Byte.BYTES && bytes != Short.BYTES && bytes != Integer.BYTES) {
            throw wrongSize(call);
        }
        return family.load(bytes, false);
    }

    /** It reads one memory and writes another, so no access may pass it. */
    private void addLoad(MachineInstruction load, Instruction call) {
        builder.setM0(values.low(call.operand(1)));
        add(load.alsoReading(Registers.M0), call, call.argumentCount() - 1);
        AccessIdentity identity = AccessIdentity.of(call);
        boolean isAsync = call.callee().name().contains(".async.");
        load.setMemory(
                new AccessedMemory(AmdgpuSpace.FLAT, AccessedMemory.Kind.ORDERED, null, 0, 0, identity, isAsync));
    }

    /** A mark ends a batch of asynchronous loads; a wait lets so many of the latest batches stay in flight. */
    void selectMark(Instruction call) {
        builder.append(
                call.is(Intrinsic.AMDGCN_ASYNCMARK)
                        ? new MachineInstruction(GpuOpcode.ASYNC_MARK)
                        : new MachineInstruction(GpuOpcode.WAIT_ASYNC_MARK, Bits.of(immediate(call, 0) & 0xffff)));
    }

    Operand count(Instruction call, GpuOpcode opcode) {
        int space = call.operand(0).type().addressSpace();
        if (space != AmdgpuSpace.LDS && space != AmdgpuSpace.GDS) {
            throw selection.cannotSelect(call);
        }
        if (space == AmdgpuSpace.GDS && !target.has(Feature.GDS)) {
            throw builder.lacks("GDS", gpu -> gpu.has(Feature.GDS));
        }
        builder.setM0(values.low(call.operand(0)));
        MachineInstruction counter = builder.prepare(opcode).set(Field.GDS, space == AmdgpuSpace.LDS ? 0 : 1);
        return builder.add(counter.setMemory(AccessedMemory.in(AmdgpuSpace.LDS, AccessedMemory.Kind.ORDERED)))
                .operand(0);
    }
}
