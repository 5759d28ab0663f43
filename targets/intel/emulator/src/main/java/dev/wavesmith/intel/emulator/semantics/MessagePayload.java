package dev.wavesmith.intel.emulator.semantics;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;

/** The registers of one message. Reaching past the lengths that its descriptor states is a fault. */
final class MessagePayload {
    final XeInstruction send;
    final HardwareThread thread;
    final XeInstruction.Message message;
    private final byte[] addresses;
    private final byte[] data;

    MessagePayload(XeInstruction send, HardwareThread thread) {
        this.send = send;
        this.thread = thread;
        message = requireNonNull(send.message());
        // The result may overwrite them.
        addresses = copy(send.source(0), message.addressRegisters());
        data = copy(send.source(1), message.dataRegisters());
    }

    private byte[] copy(XeOperand start, int registers) {
        return start.isNull()
                ? new byte[0]
                : Arrays.copyOfRange(
                        thread.general.array(), start.address(), start.address() + registers * XeGpu.REGISTER_BYTES);
    }

    int field(MessageDescriptor field) {
        return field.of(message.descriptor());
    }

    /** The bytes from one value of all channels to the next: each starts a register. */
    int pitch(int elementBytes) {
        return Math.max(XeGpu.REGISTER_BYTES, send.channels() * elementBytes);
    }

    /** What the address register adds to the extended descriptor. */
    int surface() {
        if (message.extendedRegister() < 0) {
            throw unsupported();
        }
        return (int) thread.addresses.load((long) message.extendedRegister() * Integer.BYTES, Integer.BYTES);
    }

    long address(int offset, int size) {
        return read(addresses, offset, size);
    }

    long data(int offset, int size) {
        return read(data, offset, size);
    }

    /** A dword of the two sources, taken as one; zero past their end. */
    int parameter(int offset) {
        if (offset < addresses.length) {
            return (int) address(offset, Integer.BYTES);
        }
        return offset < addresses.length + data.length ? (int) data(offset - addresses.length, Integer.BYTES) : 0;
    }

    private static long read(byte[] registers, int offset, int size) {
        if (offset + size > registers.length) {
            throw new Fault(Fault.Kind.REGISTER, "the message is shorter than its operation needs");
        }
        long value = 0;
        for (int index = size - 1; index >= 0; index--) {
            value = value << Byte.SIZE | Byte.toUnsignedLong(registers[offset + index]);
        }
        return value;
    }

    boolean wantsResult(int offset) {
        return !send.destination().isNull() && offset < message.resultRegisters() * XeGpu.REGISTER_BYTES;
    }

    void result(int offset, int size, long value) {
        if (!wantsResult(offset)) {
            throw new Fault(Fault.Kind.REGISTER, "the message's result is longer than its descriptor says");
        }
        thread.general.store(send.destination().address() + offset, size, value);
    }

    Fault unsupported() {
        return new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this message");
    }
}
