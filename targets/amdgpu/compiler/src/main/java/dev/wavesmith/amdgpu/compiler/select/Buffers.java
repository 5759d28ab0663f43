package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BUFFER_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BUFFER_LOAD_B256;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BUFFER_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BUFFER_LOAD_B512;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BUFFER_LOAD_B64;

import dev.wavesmith.amdgpu.compiler.lower.AtomicOpcodes;
import dev.wavesmith.amdgpu.compiler.lower.BufferOffset;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.BufferAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects the buffer intrinsics. */
final class Buffers extends ResourceSelector {
    private static final int FORMAT_MASK = 0x7f;
    private static final List<GpuOpcode> SCALAR_LOADS =
            List.of(S_BUFFER_LOAD_B32, S_BUFFER_LOAD_B64, S_BUFFER_LOAD_B128, S_BUFFER_LOAD_B256, S_BUFFER_LOAD_B512);

    private final Addresses addresses;

    Buffers(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
    }

    void select(Instruction call) {
        BufferAccess access = BufferAccess.of(call);
        boolean isLoad = access.resourceArgument() == 0;
        Type type = isLoad ? dataType(call) : call.operand(0).type();
        GpuOpcode opcode = opcode(access, type);
        if (opcode == null) {
            throw selection.cannotSelect(call);
        }
        boolean addsFloats = opcode.is(Flag.ATOMIC) && access.atomicOperation().equals("fadd");
        if (addsFloats && call.hasUses() && target.has(Feature.FLOAT_ATOMICS_RETURN_NOTHING)) {
            throw builder.lacks(
                    "a float atomic that gives the old value",
                    gpu -> opcode.existsOn(gpu) && !gpu.has(Feature.FLOAT_ATOMICS_RETURN_NOTHING));
        }
        boolean isHalf = access.format() != BufferAccess.Format.NONE && hasHalfChannels(type);
        if (opcode.is(Flag.ATOMIC)) {
            Registers data = atomicData(call, access.resourceArgument());
            defineResult(call, emit(opcode, call, 0, atomicResult(call, data), data), false, false);
        } else if (isLoad) {
            // Without an instruction for three dwords, a load takes four, and a store is cut in two.
            GpuOpcode load = opcode == BUFFER_LOAD_B96 && !opcode.existsOn(target) ? BUFFER_LOAD_B128 : opcode;
            Registers result = builder.newRegisters(Bank.VGPR, load.operand(0).dwords());
            defineResult(call, emit(load, call, 0, result), call.type().isAggregate(), isHalf);
        } else if (opcode == BUFFER_STORE_B96 && !opcode.existsOn(target)) {
            Registers data = values.in(Bank.VGPR, call.operand(0));
            emit(BUFFER_STORE_B64, call, 0, data.part(0, 2));
            emit(BUFFER_STORE_B32, call, Long.BYTES, data.dword(2));
        } else {
            emit(opcode, call, 0, values.in(Bank.VGPR, storedChannels(call.operand(0), isHalf)));
        }
    }

    /** Adds an access so many bytes past the call's address, and returns its first operand. */
    private Operand emit(GpuOpcode opcode, Instruction call, int distance, Operand... resultAndData) {
        BufferAccess access = BufferAccess.of(call);
        List<Operand> operands = new ArrayList<>(List.of(resultAndData));
        Value offset = call.operand(access.offsetArgument());
        MachineAddress address =
                distance == 0 ? offset(offset, opcode) : new MachineAddress(values.low(offset), OFF, distance);
        List<Operand> vector = new ArrayList<>();
        if (access.indexed()) {
            vector.add(values.low(call.operand(access.indexArgument())));
        }
        if (address.vector() != OFF) {
            vector.add(address.vector());
        }
        operands.add(vector.isEmpty() ? OFF : values.in(Bank.VGPR, vector.toArray(new Operand[0])));
        operands.add(values.in(Bank.SGPR, call.operand(access.resourceArgument())));
        operands.add(values.low(call.operand(access.scalarOffsetArgument())));

        MachineInstruction buffer = new MachineInstruction(opcode, operands.toArray(new Operand[0]));
        buffer.set(Field.IDXEN, access.indexed() ? 1 : 0).set(Field.OFFEN, address.vector() == OFF ? 0 : 1);
        buffer.set(Field.OFFSET, address.offset());
        if (access.format() == BufferAccess.Format.ARGUMENT) {
            buffer.set(Field.FORMAT, immediate(call, access.formatArgument()) & FORMAT_MASK);
        }
        boolean hasStatus = call.type().isAggregate();
        if (hasStatus) {
            askForStatus(buffer.set(Field.TFE, 1));
        }
        add(buffer, call, access.cachePolicyArgument());
        return buffer.operand(0);
    }

    private @Nullable GpuOpcode opcode(BufferAccess access, Type type) {
        boolean isLoad = access.resourceArgument() == 0;
        if (access.family() == Intrinsic.AMDGCN_BUFFER_ATOMIC) {
            return AtomicOpcodes.of(access.atomicOperation(), Unit.BUFFER, type, true, target);
        }
        if (access.format() != BufferAccess.Format.NONE) {
            return FormattedOpcodes.of(access.format() == BufferAccess.Format.ARGUMENT, isLoad, hasHalfChannels(type))
                    .forChannels(type.lanes(), target);
        }
        int bytes = type.isAggregate() ? 0 : values.bits(type) / Byte.SIZE;
        if (bytes == 0 || bytes > MemoryOpcodes.WIDEST_BYTES || (bytes > Short.BYTES && bytes % Integer.BYTES != 0)) {
            return null;
        }
        return isLoad ? MemoryOpcodes.BUFFER.load(bytes, false) : MemoryOpcodes.BUFFER.store(bytes);
    }

    /** The bounds check sees the vector offset and the instruction's own as one sum, so a constant may move. */
    private MachineAddress offset(Value offset, GpuOpcode opcode) {
        BufferOffset parts = selection.bufferOffset(offset);
        Value base = parts.base();
        if (parts.neverWraps() || wrapsAsIr(opcode)) {
            if (MemoryOffsets.fits(opcode, parts.bytes(), target)) {
                return new MachineAddress(base == null ? OFF : values.low(base), OFF, (int) parts.bytes());
            }
            if (base != null && opcode.unit() == Unit.BUFFER && foldable(offset, Opcode.ADD) != null) {
                return addresses.inBuffer(opcode, base, parts.bytes());
            }
        }
        return new MachineAddress(values.low(offset), OFF, 0);
    }

    /** Both of the drivers' compilers count on that in shaders. For kernels the sources disagree, and we keep to the stricter. */
    private boolean wrapsAsIr(GpuOpcode opcode) {
        return opcode.unit() == Unit.BUFFER
                && target.has(Feature.BUFFER_OFFSET_WRAPS)
                && selection.function().callingConvention().isShader();
    }

    /** {@code s.buffer.load}, which needs the vector unit if its offset is in a VGPR. */
    void selectScalarLoad(Instruction call) {
        int dwords = values.dwordCount(call.type());
        int size = values.bits(call.type()) / Byte.SIZE;
        if ((size > Short.BYTES && size % Integer.BYTES != 0) || size == 0 || dwords > 1 << (SCALAR_LOADS.size() - 1)) {
            throw selection.cannotSelect(call);
        }
        Registers resource = values.in(Bank.SGPR, call.operand(0));
        Operand offset = values.low(call.operand(1));
        AccessedMemory memory = AccessedMemory.in(AmdgpuSpace.CONSTANT, AccessedMemory.Kind.INVARIANT);
        if (!OperandRules.isVgpr(offset) && size >= Integer.BYTES) {
            GpuOpcode opcode = SCALAR_LOADS.get(Integer.SIZE - Integer.numberOfLeadingZeros(dwords - 1));
            MachineInstruction load = offset instanceof Bits bits && MemoryOffsets.fits(opcode, bits.value(), target)
                    ? builder.prepare(opcode, resource, OFF).set(Field.OFFSET, (int) bits.value())
                    : atRegister(opcode, resource, call.operand(1));
            values.defineParts(call, builder.add(load.setMemory(memory)).operand(0));
            return;
        }
        MachineAddress address = offset(call.operand(1), BUFFER_LOAD_B32);
        if (!MemoryOffsets.fits(BUFFER_LOAD_B32, (long) address.offset() + size, target) || address.vector() == OFF) {
            address = new MachineAddress(offset, OFF, 0);
        }
        List<Operand> parts = new ArrayList<>();
        for (int done = 0; done < size; done += MemoryOpcodes.WIDEST_BYTES) {
            int left = Math.min(size - done, MemoryOpcodes.WIDEST_BYTES);
            int bytes = MemoryOpcodes.BUFFER.load(left, false).existsOn(target) ? left : MemoryOpcodes.WIDEST_BYTES;
            MachineInstruction load =
                    builder.prepare(MemoryOpcodes.BUFFER.load(bytes, false), address.vector(), resource, Bits.ZERO);
            parts.add(builder.add(load.set(Field.OFFEN, 1)
                            .set(Field.OFFSET, address.offset() + done)
                            .setMemory(memory))
                    .operand(0));
        }
        values.defineParts(call, parts.toArray(new Operand[0]));
    }

    private MachineInstruction atRegister(GpuOpcode opcode, Registers resource, Value offset) {
        MachineAddress address = target.has(Feature.SCALAR_REGISTER_PLUS_OFFSET)
                ? offset(offset, opcode)
                : new MachineAddress(values.low(offset), OFF, 0);
        return builder.prepare(opcode, resource, address.vector()).set(Field.OFFSET, address.offset());
    }
}
