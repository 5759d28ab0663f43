package dev.wavesmith.intel.isa;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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

    private final XeOpcode opcode;
    private @Nullable Subfunction function;
    private int channels;
    private int firstChannel;
    private Predication predication = Predication.NONE;
    private ConditionModifier condition = ConditionModifier.NONE;
    private int flag;
    private XeOperand destination;
    private XeOperand[] sources;
    private XeDependence dependence = XeDependence.NONE;
    private int truthTable;
    private int jump;
    private int target;
    private @Nullable Message message;
    private @Nullable Product product;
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

    public final XeOpcode opcode() {
        return opcode;
    }

    public final @Nullable Subfunction function() {
        return function;
    }

    public final void setFunction(@Nullable Subfunction function) {
        this.function = function;
    }

    public final int channels() {
        return channels;
    }

    public final void setChannels(int channels) {
        this.channels = channels;
    }

    /** The bit of the execution mask and of the flag that belongs to the first channel. */
    public final int firstChannel() {
        return firstChannel;
    }

    public final void setFirstChannel(int firstChannel) {
        this.firstChannel = firstChannel;
    }

    public final Predication predication() {
        return predication;
    }

    public final void setPredication(Predication predication) {
        this.predication = predication;
    }

    public final ConditionModifier condition() {
        return condition;
    }

    public final void setCondition(ConditionModifier condition) {
        this.condition = condition;
    }

    /** The flag that predicates the instruction and takes its condition, counted in halves: 3 is {@code f1.1}. */
    public final int flag() {
        return flag;
    }

    public final void setFlag(int flag) {
        this.flag = flag;
    }

    public final XeOperand destination() {
        return destination;
    }

    public final void setDestination(XeOperand destination) {
        this.destination = destination;
    }

    public final List<XeOperand> sources() {
        return Collections.unmodifiableList(Arrays.asList(sources));
    }

    public final int sourceCount() {
        return sources.length;
    }

    public final XeOperand source(int index) {
        return sources[index];
    }

    public final void setSource(int index, XeOperand source) {
        sources[index] = source;
    }

    public final void setSources(XeOperand[] sources) {
        this.sources = sources;
    }

    public final XeDependence dependence() {
        return dependence;
    }

    public final void setDependence(XeDependence dependence) {
        this.dependence = dependence;
    }

    /** Of {@code bfn}: bit {@code a + 2b + 4c} is the result for these bits of the sources. */
    public final int truthTable() {
        return truthTable;
    }

    public final void setTruthTable(int truthTable) {
        this.truthTable = truthTable;
    }

    /** Of a branch: the bytes from it to where the thread goes. */
    public final int jump() {
        return jump;
    }

    public final void setJump(int jump) {
        this.jump = jump;
    }

    /** Of a {@link XeOpcode.Form#FORK}: the bytes from it to where the channels that take it go. */
    public final int target() {
        return target;
    }

    public final void setTarget(int target) {
        this.target = target;
    }

    public final @Nullable Message message() {
        return message;
    }

    public final void setMessage(@Nullable Message message) {
        this.message = message;
    }

    public final @Nullable Product product() {
        return product;
    }

    public final void setProduct(@Nullable Product product) {
        this.product = product;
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
