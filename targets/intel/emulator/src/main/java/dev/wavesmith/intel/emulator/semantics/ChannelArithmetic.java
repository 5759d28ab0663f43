package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;

/** Runs an arithmetic instruction: reads its regions, computes each channel, and writes the results and the flag. */
public final class ChannelArithmetic {
    private final long[][] sources = new long[3][XeGpu.CHANNELS];
    private final long[] results = new long[XeGpu.CHANNELS];

    public void execute(XeInstruction instruction, HardwareThread thread) {
        // The predicate of a selection chooses a source, and disables nothing.
        boolean selects = instruction.opcode() == XeOpcode.SEL;
        int enabled = selects ? thread.unmasked(instruction) : thread.enabled(instruction);
        if (instruction.isMacro()) {
            ExactSteps.execute(instruction, thread, enabled);
            return;
        }
        for (int index = 0; index < instruction.sourceCount(); index++) {
            read(instruction, instruction.source(index), thread, enabled, sources[index]);
        }
        int chosen = selects ? thread.predicate(instruction) : 0;
        boolean isFloat = instruction.source(0).type().isFloat();
        FloatChannel floats = new FloatChannel(instruction, thread);
        int flags = 0;
        for (int rest = enabled; rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            long a = sources[0][channel];
            long b = sources[1][channel];
            long c = sources[2][channel];
            boolean holds;
            if (instruction.opcode() == XeOpcode.CMP) {
                holds = isFloat ? floats.compare(a, b) : IntegerChannel.compare(instruction, a, b);
                results[channel] = holds ? -1 : 0;
            } else {
                boolean first = (chosen >>> channel & 1) != 0;
                results[channel] = isFloat
                        ? floats.compute(a, b, c, first)
                        : floats.fromInteger(IntegerChannel.compute(instruction, thread, channel, a, b, c, first));
                holds = instruction.writesFlag() && floats.test(results[channel]);
            }
            flags |= holds ? 1 << channel : 0;
        }
        write(instruction.destination(), thread, enabled);
        if (instruction.writesFlag()) {
            thread.setFlagBits(instruction, enabled, flags);
        }
    }

    /** Leaves integers extended to 64 bits and floats as their bits, with the modifiers applied. */
    private static void read(
            XeInstruction instruction, XeOperand source, HardwareThread thread, int enabled, long[] values) {
        DataType type = source.type();
        if (source.isImmediate() || source.isNull()) {
            for (int channel = 0; channel < instruction.channels(); channel++) {
                values[channel] = type.isVector() ? element(source, channel) : source.bits();
            }
            return;
        }
        ByteStorage file = thread.fileOf(source);
        for (int rest = enabled; rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            long value = type.extend(file.load(thread.place(source, channel), type.bytes()));
            values[channel] = source.hasModifier() ? modified(instruction, source, value) : value;
        }
    }

    private static long element(XeOperand vector, int channel) {
        if (vector.type() == DataType.VF) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of :vf");
        }
        int top = (int) vector.bits() << (Integer.SIZE - 4 * (channel % 8 + 1));
        return vector.type() == DataType.V ? top >> (Integer.SIZE - 4) : top >>> (Integer.SIZE - 4);
    }

    private static long modified(XeInstruction instruction, XeOperand source, long value) {
        if (source.type().isFloat()) {
            long sign = 1L << (source.type().bytes() * Byte.SIZE - 1);
            return (source.absolute() ? value & ~sign : value) ^ (source.negated() ? sign : 0);
        }
        if (instruction.opcode().has(XeOpcode.Trait.LOGIC)) {
            return ~value;
        }
        long magnitude = source.absolute() && source.type().isSigned() && value < 0 ? -value : value;
        return source.negated() ? -magnitude : magnitude;
    }

    private void write(XeOperand destination, HardwareThread thread, int enabled) {
        if (destination.isNull()) {
            return;
        }
        ByteStorage file = thread.fileOf(destination);
        boolean isAccumulator = destination.is(ArchitectureRegister.ACCUMULATOR);
        for (int rest = enabled; rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            int place = thread.place(destination, channel);
            file.store(place, destination.type().bytes(), results[channel]);
            if (isAccumulator) {
                thread.wideAccumulators[place / Integer.BYTES] = results[channel];
            }
        }
    }
}
