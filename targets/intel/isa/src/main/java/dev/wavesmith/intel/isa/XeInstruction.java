package dev.wavesmith.intel.isa;

import org.jspecify.annotations.Nullable;

/** One instruction. Which of its fields count depends on the opcode's form. */
public class XeInstruction {
    /** How the flag enables channels: not at all, each by its own bit, or all by whether any or all bits are set. */
    public enum Predication {
        NONE,
        EACH,
        ANY,
        ALL
    }

    /** The choices that an instruction has or has not. */
    public enum Option {
        /** Runs on every channel, whatever the execution mask. */
        NO_MASK,
        INVERTED,
        SATURATE,
        /** Marks a {@code goto} that goes back. */
        BRANCH_CONTROL,
        END_OF_THREAD,
        /** The register of an extended descriptor holds nothing but the offset of a surface's state. */
        BINDLESS_OFFSET,
        ATOMIC,
        BREAKPOINT,
        COMPACTED
    }

    public XeOpcode opcode;
    public @Nullable Subfunction function;
    public int channels;
    /** The bit of the execution mask and of the flag that belongs to the first channel. */
    public int firstChannel;

    public Predication predication = Predication.NONE;
    public ConditionModifier condition = ConditionModifier.NONE;
    /** The flag that predicates the instruction and takes its condition, counted in halves: 3 is {@code f1.1}. */
    public int flag;

    public XeOperand destination;
    public XeOperand[] sources;
    public XeDependence dependence = XeDependence.NONE;

    /** Of {@code bfn}: bit {@code a + 2b + 4c} is the result for these bits of the sources. */
    public int truthTable;

    /** Of a branch: the bytes from it to where the thread goes. */
    public int jump;
    /** Of a {@link XeOpcode.Form#FORK}: the bytes from it to where the channels that take it go. */
    public int target;

    public @Nullable Message message;
    public @Nullable Product product;

    private int options;

    /**
     * The descriptors of a {@code send}; see {@link MessageDescriptor}.
     *
     * @param extendedRegister the dword of the address register that adds to the extended descriptor, or -1
     * @param dataRegisters the length of the second source
     * @param isIndirect whether the descriptor is in {@code a0.0}
     */
    public record Message(int descriptor, int extended, int extendedRegister, int dataRegisters, boolean isIndirect) {
        public Message(int descriptor, int extended, int extendedRegister, int dataRegisters) {
            this(descriptor, extended, extendedRegister, dataRegisters, false);
        }

        public int addressRegisters() {
            return MessageDescriptor.ADDRESS_REGISTERS.of(descriptor);
        }

        public int resultRegisters() {
            return MessageDescriptor.RESULT_REGISTERS.of(descriptor);
        }
    }

    /**
     * The shape of a {@code dpas}. A row of the left factor has {@link #DEPTH} dwords, and so has each of the right one's
     * {@link #COLUMNS} columns. A channel holds a column of that factor and of the sum.
     *
     * @param rightHasNibbles whether each byte of the right factor is two elements
     */
    public record Product(int rows, boolean rightHasNibbles, boolean leftHasNibbles) {
        public static final int DEPTH = 8;
        public static final int COLUMNS = 16;
        public static final int MOST_ROWS = 8;

        /** The size of an operand: 0 is the destination, and the sources follow. */
        public int bytes(int operand, DataType type) {
            return switch (operand) {
                case 0, 1 -> rows * COLUMNS * type.bytes();
                case 2 -> DEPTH * COLUMNS * Integer.BYTES;
                default -> rows * DEPTH * Integer.BYTES;
            };
        }
    }

    public XeInstruction(XeOpcode opcode, int channels, XeOperand destination, XeOperand... sources) {
        this.opcode = opcode;
        this.channels = channels;
        this.destination = destination;
        this.sources = sources;
    }

    public final boolean has(Option option) {
        return (options & 1 << option.ordinal()) != 0;
    }

    public final void set(Option option, boolean value) {
        options = value ? options | 1 << option.ordinal() : options & ~(1 << option.ordinal());
    }

    public final void set(Option option) {
        set(option, true);
    }

    /** Takes over everything but the opcode and the operands. */
    public final void copyControls(XeInstruction other) {
        function = other.function;
        firstChannel = other.firstChannel;
        predication = other.predication;
        condition = other.condition;
        flag = other.flag;
        truthTable = other.truthTable;
        message = other.message;
        product = other.product;
        options = other.options;
    }

    public final boolean isPredicated() {
        return predication != Predication.NONE;
    }

    /** The condition of a selection only chooses. */
    public final boolean writesFlag() {
        return condition != ConditionModifier.NONE && opcode != XeOpcode.SEL && opcode != XeOpcode.CSEL;
    }

    /**
     * Whether it is a step of an exact division or square root. Half an operand's offset then numbers the register that
     * extends its exponent, and the operand itself starts its register.
     */
    public final boolean isMacro() {
        return opcode == XeOpcode.MADM || function == Subfunction.INVM || function == Subfunction.RSQTM;
    }
}
