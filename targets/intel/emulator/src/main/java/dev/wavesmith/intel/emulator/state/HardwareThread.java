package dev.wavesmith.intel.emulator.state;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.Arrays;

/** The state of one thread. */
public final class HardwareThread {
    private static final int ACCUMULATORS = 4;
    /** What a register or scratch memory holds before anything is written, so that reading it shows. */
    private static final byte JUNK = (byte) 0xa5;

    public final GroupMemory memory;
    public final ByteStorage general;
    public final ByteStorage scratch;
    public final ByteStorage addresses = junk(XeGpu.REGISTER_BYTES);
    public final ByteStorage control = new ByteStorage(XeGpu.REGISTER_BYTES);
    public final ByteStorage accumulators = junk(ACCUMULATORS * XeGpu.REGISTER_BYTES);
    /** The accumulators' dwords again, with the further bits that an integer product leaves there. */
    public final long[] wideAccumulators = new long[accumulators.size() / Integer.BYTES];
    /** By register and channel: what to add to the exponent of a step of a division or a square root. */
    public final int[][] exponents = new int[9][XeGpu.CHANNELS];

    /** The channels that the thread started with, and those that now run. */
    public final int dispatched;

    public int active;
    /** For each channel that does not run, the address of the {@code join} that it waits at. */
    public final int[] waitsAt = new int[XeGpu.CHANNELS];

    public int address;
    public boolean hasSignalled;
    public boolean hasEnded;

    private final ByteStorage flags = junk(XeGpu.FLAGS * Integer.BYTES + Integer.BYTES);
    private final ByteStorage state = new ByteStorage(XeGpu.REGISTER_BYTES);
    private final ByteStorage slice = new ByteStorage(XeGpu.REGISTER_BYTES);

    public HardwareThread(GroupMemory memory, int registers, int scratchBytes, int channels) {
        this.memory = memory;
        general = junk(registers * XeGpu.REGISTER_BYTES);
        scratch = junk(scratchBytes);
        dispatched = (int) ((1L << channels) - 1);
        active = dispatched;
    }

    private static ByteStorage junk(int size) {
        byte[] bytes = new byte[size];
        Arrays.fill(bytes, JUNK);
        return new ByteStorage(bytes);
    }

    /** Gives the thread a place in the machine, from which code may find private memory of its own. */
    public void identify(long slot) {
        state.store(0, Integer.BYTES, (slot & 7) | (slot >> 3 & 7) << 4);
        slice.store(0, Integer.BYTES, slot >> 6 & 0xff);
    }

    /** The bits of an instruction's flag, from that of its first channel on. */
    public int flagBits(XeInstruction instruction) {
        return (int) flags.load(flagStart(instruction), Integer.BYTES);
    }

    public void setFlagBits(XeInstruction instruction, int which, int bits) {
        flags.store(flagStart(instruction), Integer.BYTES, (flagBits(instruction) & ~which) | (bits & which));
    }

    private static int flagStart(XeInstruction instruction) {
        return Math.min(
                instruction.flag() * Short.BYTES + instruction.firstChannel() / Byte.SIZE, XeGpu.FLAGS * Integer.BYTES);
    }

    /** An instruction's channels that the execution mask enables, counted from its first. */
    public int unmasked(XeInstruction instruction) {
        int all = (int) ((1L << instruction.channels()) - 1);
        return instruction.has(XeInstruction.Option.NO_MASK) ? all : active >>> instruction.firstChannel() & all;
    }

    /** An instruction's channels for which its predicate holds. */
    public int predicate(XeInstruction instruction) {
        int all = (int) ((1L << instruction.channels()) - 1);
        int bits = switch (instruction.predication()) {
            case NONE -> all;
            case EACH -> flagBits(instruction);
            case ANY -> (flagBits(instruction) & all) != 0 ? all : 0;
            case ALL -> (flagBits(instruction) & all) == all ? all : 0;
        };
        return all & (instruction.isPredicated() && instruction.has(XeInstruction.Option.INVERTED) ? ~bits : bits);
    }

    public int enabled(XeInstruction instruction) {
        return unmasked(instruction) & predicate(instruction);
    }

    /** The registers that hold an operand. */
    public ByteStorage fileOf(XeOperand operand) {
        if (operand.file() != XeOperand.File.ARCHITECTURE) {
            return general;
        }
        ArchitectureRegister register = requireNonNull(ArchitectureRegister.of(operand.number()));
        return switch (register) {
            case ADDRESS -> addresses;
            case ACCUMULATOR -> accumulators;
            case FLAG -> flags;
            case CONTROL -> control;
            case STATE -> state;
            case MESSAGE, TIMESTAMP -> slice;
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no register " + register.prefix());
        };
    }

    /** Where in {@link #fileOf} a channel's element lies. */
    public int place(XeOperand operand, int channel) {
        int place = switch (operand.file()) {
            case INDIRECT -> indirectPlace(operand, channel);
            case ARCHITECTURE -> architectureStart(operand) + operand.distance(channel);
            default -> operand.address() + operand.distance(channel);
        };
        int size = operand.type().bytes();
        if (place % size != 0 || !fileOf(operand).contains(place, size)) {
            throw new Fault(Fault.Kind.REGISTER, "an operand is misaligned or lies outside its registers");
        }
        return place;
    }

    public static int architectureStart(XeOperand operand) {
        int size = operand.is(ArchitectureRegister.FLAG) ? Integer.BYTES : XeGpu.REGISTER_BYTES;
        return (operand.number() & 0xf) * size + operand.offset();
    }

    private int indirectPlace(XeOperand operand, int channel) {
        boolean perRow = operand.rowStride() == XeOperand.ADDRESS_PER_ROW;
        int word = operand.number() + (perRow ? channel / operand.width() : 0);
        if (word >= XeGpu.CHANNELS / 2) {
            throw new Fault(Fault.Kind.REGISTER, "the address register has only 16 words");
        }
        int start = (int) addresses.load((long) word * Short.BYTES, Short.BYTES) + operand.offset();
        return start
                + operand.distance(perRow ? channel % operand.width() : channel)
                        * (perRow && operand.width() == 1 ? 0 : 1);
    }
}
