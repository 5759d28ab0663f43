package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction.Message;
import dev.wavesmith.intel.isa.XeOperand;

/** Composes the descriptors of messages to memory. */
public final class MemoryMessages {
    /** The dword of the address register that names scratch memory. */
    public static final int SCRATCH_SURFACE = 2;

    /** A block has at most 64 dwords. */
    public static final int LONGEST_BLOCK_BYTES = 64 * Integer.BYTES;

    /** The first register, in which a thread finds who it is. It is never written. */
    public static final XeOperand HEADER = XeOperand.general(0, 0, DataType.UD, 0);

    /** The codes of the caches' policies with which Intel's compiler reads and writes scratch memory and payloads. */
    private static final int CACHED = 8;

    private static final int WRITE_BACK = 14;
    private static final int CACHED_AS_CONSTANT = 9;

    /** The kinds of memory that a message can address. */
    public enum Space {
        GLOBAL(Subfunction.UGM, MessageDescriptor.FLAT, Long.BYTES),
        LOCAL(Subfunction.SLM, MessageDescriptor.FLAT, Integer.BYTES),
        SCRATCH(Subfunction.UGM, MessageDescriptor.SCRATCH, Integer.BYTES),
        PAYLOAD(Subfunction.UGM, MessageDescriptor.BINDING_TABLE, Integer.BYTES);

        private final Subfunction unit;
        private final int surface;
        private final int addressBytes;

        Space(Subfunction unit, int surface, int addressBytes) {
            this.unit = unit;
            this.surface = surface;
            this.addressBytes = addressBytes;
        }

        public boolean holdsOffset(long offset) {
            return Math.abs(offset) < 1 << (MessageDescriptor.offsetBits(surface) - 1);
        }
    }

    /** An access: for each channel, {@code length} elements from {@code offset} bytes after its address on. */
    public record Shape(Space space, int channels, int elementBytes, int length, int offset) {
        /** The one channel of a block has its elements side by side, and not a register apart. */
        public boolean isBlock(MemoryOperation operation) {
            return channels == 1 && elementBytes >= Integer.BYTES && !operation.isAtomic();
        }
    }

    private MemoryMessages() {}

    public static KernelInstruction of(
            MemoryOperation operation, Shape shape, XeOperand result, XeOperand address, XeOperand data) {
        Space space = shape.space;
        boolean isBlock = shape.isBlock(operation);
        int each = registers(shape.channels * Math.max(shape.elementBytes, Integer.BYTES));
        int registers = isBlock ? registers(shape.length * shape.elementBytes) : shape.length * each;
        int size = shape.elementBytes < Integer.BYTES
                ? MessageDescriptor.DATA_8_IN_32 + shape.elementBytes - 1
                : Integer.numberOfTrailingZeros(shape.elementBytes);
        int addressed = isBlock ? 1 : Math.max(shape.channels, XeGpu.CHANNELS / 2);
        int descriptor = MessageDescriptor.OPERATION.with(operation.number())
                | MessageDescriptor.ADDRESS_SIZE.with(Integer.numberOfTrailingZeros(space.addressBytes))
                | MessageDescriptor.DATA_SIZE.with(size)
                | MessageDescriptor.VECTOR.with(MessageDescriptor.VECTOR_LENGTHS.indexOf(shape.length))
                | MessageDescriptor.TRANSPOSED.with(isBlock ? 1 : 0)
                | MessageDescriptor.CACHING.with(caching(space, operation))
                | MessageDescriptor.RESULT_REGISTERS.with(result.isNull() ? 0 : registers)
                | MessageDescriptor.ADDRESS_REGISTERS.with(registers(addressed * space.addressBytes))
                | MessageDescriptor.SURFACE.with(space.surface);
        Message message = new Message(
                descriptor,
                MessageDescriptor.extendedWith(space.surface, shape.offset),
                space == Space.SCRATCH ? SCRATCH_SURFACE : -1,
                operation.operands() * registers);
        return KernelInstruction.send(space.unit, shape.channels, result, address, data, message)
                .with(
                        operation == MemoryOperation.LOAD
                                ? KernelInstruction.Effect.READS
                                : KernelInstruction.Effect.WRITES);
    }

    private static int caching(Space space, MemoryOperation operation) {
        return switch (space) {
            case GLOBAL, LOCAL -> 0;
            case SCRATCH -> operation == MemoryOperation.LOAD ? CACHED : WRITE_BACK;
            case PAYLOAD -> CACHED_AS_CONSTANT;
        };
    }

    public static int registers(int bytes) {
        return Math.ceilDiv(bytes, XeGpu.REGISTER_BYTES);
    }

    /** A message with a register of payload and nothing more, such as a fence. */
    public static KernelInstruction signal(Subfunction unit, int descriptor, XeOperand result, XeOperand payload) {
        int lengths = MessageDescriptor.ADDRESS_REGISTERS.with(1)
                | MessageDescriptor.RESULT_REGISTERS.with(result.isNull() ? 0 : 1);
        return KernelInstruction.send(
                        unit, 1, result, payload, XeOperand.NULL, new Message(descriptor | lengths, 0, -1, 0))
                .with(KernelInstruction.Effect.ORDERS);
    }

    public static XeOperand surface(int dword) {
        return XeOperand.of(ArchitectureRegister.ADDRESS, dword * Integer.BYTES, DataType.UD, 1);
    }
}
