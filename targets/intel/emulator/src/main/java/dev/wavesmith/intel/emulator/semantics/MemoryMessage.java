package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.emulator.state.SurfaceStates;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.Storage;

/** Loads, stores and atomics on global, local and scratch memory. */
final class MemoryMessage {
    /** The hardware ignores the higher bits of an address in local memory. */
    private static final int LOCAL_ADDRESS_BITS = 0xff_ffff;
    /** The longest vector of a message that is not transposed. */
    private static final int MOST_VECTOR_REGISTERS = 8;

    private final MessagePayload payload;
    private final HardwareThread thread;
    private final MemoryOperation operation;
    private final int surface;
    private final int memoryBytes;
    private final int registerBytes;

    MemoryMessage(MessagePayload payload) {
        this.payload = payload;
        thread = payload.thread;
        if (!(MemoryOperation.of(payload.message.descriptor()) instanceof MemoryOperation known)) {
            throw payload.unsupported();
        }
        operation = known;
        surface = payload.field(MessageDescriptor.SURFACE);
        int size = payload.field(MessageDescriptor.DATA_SIZE);
        memoryBytes = 1 << size % MessageDescriptor.DATA_8_IN_32;
        registerBytes = size >= MessageDescriptor.DATA_8_IN_32 ? Integer.BYTES : memoryBytes;
    }

    void execute() {
        if (operation == MemoryOperation.FENCE) {
            return;
        }
        int length = MessageDescriptor.VECTOR_LENGTHS.get(payload.field(MessageDescriptor.VECTOR));
        boolean isBlock = payload.field(MessageDescriptor.TRANSPOSED) != 0;
        int pitch = isBlock ? registerBytes : payload.pitch(registerBytes);
        if (registerBytes < Integer.BYTES || (memoryBytes < Integer.BYTES && (isBlock || length > 1))) {
            throw new Fault(Fault.Kind.HAZARD, "less than a dword goes alone, in a dword for each channel");
        }
        if ((isBlock && payload.send.channels() != 1)
                || pitch * length > MOST_VECTOR_REGISTERS * XeGpu.REGISTER_BYTES) {
            throw new Fault(Fault.Kind.HAZARD, "a message moves up to 8 registers, and a block with one channel");
        }
        for (int rest = thread.enabled(payload.send); rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            long address = address(channel);
            if ((isBlock || length > 1 || operation.isAtomic()) && address % memoryBytes != 0) {
                throw new Fault(Fault.Kind.HAZARD, "a vector or an atomic must be aligned as its element is");
            }
            Allocation allocation = allocation(address, length * memoryBytes);
            for (int element = 0; element < length; element++) {
                long offset = address - allocation.base() + (long) element * memoryBytes;
                access(allocation.storage(), offset, element * pitch + channel * registerBytes);
            }
        }
    }

    private long address(int channel) {
        int offset = MessageDescriptor.offsetOf(surface, payload.message.extended());
        if (payload.field(MessageDescriptor.ADDRESS_SIZE) == MessageDescriptor.ADDRESS_64) {
            return payload.address(channel * Long.BYTES, Long.BYTES) + offset;
        }
        long base = payload.address(channel * Integer.BYTES, Integer.BYTES);
        // Bounds are checked before the offset is added as well, so it does not wrap around.
        return (payload.send.function() == Subfunction.SLM ? base & LOCAL_ADDRESS_BITS : base) + offset;
    }

    private Allocation allocation(long address, int size) {
        boolean writes = operation != MemoryOperation.LOAD && operation != MemoryOperation.ATOMIC_LOAD;
        Allocation allocation;
        if (payload.send.function() == Subfunction.SLM) {
            allocation = new Allocation("local memory", 0, thread.memory.local(), true);
        } else if (surface == MessageDescriptor.FLAT) {
            return thread.memory.global().find(address, size, writes);
        } else if (surface == MessageDescriptor.SCRATCH && SurfaceStates.isScratch(payload.surface())) {
            allocation = new Allocation("scratch memory", 0, thread.scratch, true);
        } else if (surface == MessageDescriptor.BINDING_TABLE
                && MessageDescriptor.bindingOf(payload.message.extended()) == MessageDescriptor.PAYLOAD_BINDING) {
            allocation = new Allocation("the payload", 0, thread.memory.payload(), false);
        } else {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "the message names no surface that the launch has");
        }
        allocation.check(address, size, writes);
        return allocation;
    }

    private void access(Storage storage, long offset, int place) {
        switch (operation) {
            case LOAD -> payload.result(place, registerBytes, storage.load(offset, memoryBytes));
            case STORE -> storage.store(offset, memoryBytes, payload.data(place, registerBytes));
            default -> {
                long first = operation.operands() > 0 ? payload.data(place, memoryBytes) : 0;
                long second =
                        operation.operands() > 1 ? payload.data(payload.pitch(registerBytes) + place, memoryBytes) : 0;
                long old = storage.update(offset, memoryBytes, value -> update(value, first, second));
                if (payload.wantsResult(0)) {
                    payload.result(place, registerBytes, old);
                }
            }
        }
    }

    private long update(long old, long operand, long replacement) {
        DataType signed = DataType.integer(memoryBytes, true);
        return switch (operation) {
            case INCREMENT -> old + 1;
            case DECREMENT -> old - 1;
            case ATOMIC_LOAD -> old;
            case EXCHANGE -> operand;
            case ADD -> old + operand;
            case SUBTRACT -> old - operand;
            case SIGNED_MINIMUM -> Math.min(signed.extend(old), signed.extend(operand));
            case SIGNED_MAXIMUM -> Math.max(signed.extend(old), signed.extend(operand));
            case UNSIGNED_MINIMUM -> Long.compareUnsigned(old, operand) < 0 ? old : operand;
            case UNSIGNED_MAXIMUM -> Long.compareUnsigned(old, operand) > 0 ? old : operand;
            case COMPARE_EXCHANGE -> old == operand ? replacement : old;
            case AND -> old & operand;
            case OR -> old | operand;
            case XOR -> old ^ operand;
            default -> updateFloat(old, operand, replacement);
        };
    }

    private long updateFloat(long old, long operand, long replacement) {
        FloatFormat format = FloatChannel.formatOf(
                memoryBytes == Long.BYTES ? DataType.DF : memoryBytes == Integer.BYTES ? DataType.F : DataType.HF);
        double a = format.valueOf(old);
        double b = format.valueOf(operand);
        return switch (operation) {
            case FLOAT_ADD -> format.bitsOf(a + b);
            case FLOAT_SUBTRACT -> format.bitsOf(a - b);
            case FLOAT_MINIMUM -> format.bitsOf(FloatFunctions.minimumNumber(a, b));
            case FLOAT_MAXIMUM -> format.bitsOf(FloatFunctions.maximumNumber(a, b));
            case FLOAT_COMPARE_EXCHANGE -> a == b ? replacement : old;
            default -> throw payload.unsupported();
        };
    }
}
