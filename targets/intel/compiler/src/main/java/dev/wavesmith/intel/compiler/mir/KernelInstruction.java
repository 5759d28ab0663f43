package dev.wavesmith.intel.compiler.mir;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** An instruction with what the compiler knows of it. Until they are split, its operands may be too wide. */
public final class KernelInstruction extends XeInstruction {
    /** What ties an instruction to its place, besides its operands. */
    public enum Effect {
        NONE,
        /** Stays on its side of a write. */
        READS,
        WRITES,
        /** Nothing moves past it. */
        ORDERS
    }

    public record AddressHalf(String symbol, boolean isHigh) {}

    private Effect effect = Effect.NONE;
    private @Nullable KernelBlock jumpBlock;
    private @Nullable KernelBlock targetBlock;
    private @Nullable XeOperand table;
    private @Nullable Instruction origin;
    private @Nullable AddressHalf address;
    private boolean isSpill;
    private boolean keepsFlagBits;
    private int liveRegisters;

    public KernelInstruction(XeOpcode opcode, int channels, XeOperand destination, XeOperand... sources) {
        super(opcode, channels, destination, sources);
    }

    public Effect effect() {
        return effect;
    }

    /** Of a branch: the blocks behind {@link #jump()} and {@link #target()}. */
    public @Nullable KernelBlock jumpBlock() {
        return jumpBlock;
    }

    public void setJumpBlock(@Nullable KernelBlock jumpBlock) {
        this.jumpBlock = jumpBlock;
    }

    public @Nullable KernelBlock targetBlock() {
        return targetBlock;
    }

    public void setTargetBlock(@Nullable KernelBlock targetBlock) {
        this.targetBlock = targetBlock;
    }

    /** Of a move that picks its channels: the registers that it picks from. Its source has their offsets in bytes. */
    public @Nullable XeOperand table() {
        return table;
    }

    public void setTable(@Nullable XeOperand table) {
        this.table = table;
    }

    /** The instruction of the IR that it comes from. */
    public @Nullable Instruction origin() {
        return origin;
    }

    public void setOrigin(@Nullable Instruction origin) {
        this.origin = origin;
    }

    /** Of a move: what the runtime is to put in place of its immediate. */
    public @Nullable AddressHalf address() {
        return address;
    }

    public void setAddress(@Nullable AddressHalf address) {
        this.address = address;
    }

    public boolean isSpill() {
        return isSpill;
    }

    public void setSpill(boolean isSpill) {
        this.isSpill = isSpill;
    }

    /** Of a comparison: whether the bits of the channels that do not run matter. */
    public boolean keepsFlagBits() {
        return keepsFlagBits;
    }

    public void setKeepsFlagBits(boolean keepsFlagBits) {
        this.keepsFlagBits = keepsFlagBits;
    }

    /** How many registers are live at it, once they are allocated. */
    public int liveRegisters() {
        return liveRegisters;
    }

    public void setLiveRegisters(int liveRegisters) {
        this.liveRegisters = liveRegisters;
    }

    /** An instruction that runs whatever the execution mask is. */
    public static KernelInstruction unmasked(
            XeOpcode opcode, int channels, XeOperand destination, XeOperand... sources) {
        KernelInstruction instruction = new KernelInstruction(opcode, channels, destination, sources);
        instruction.set(Option.NO_MASK);
        return instruction;
    }

    /** A message. One of a single channel is for the whole thread. */
    public static KernelInstruction send(
            Subfunction unit, int channels, XeOperand result, XeOperand addresses, XeOperand data, Message message) {
        KernelInstruction send = new KernelInstruction(XeOpcode.SEND, channels, result, addresses, data);
        send.set(Option.NO_MASK, channels == 1);
        send.setFunction(unit);
        send.setMessage(message);
        return send;
    }

    /** An operand for {@link #table}, which keeps its size where an immediate has its value. */
    public static XeOperand table(XeOperand start, int bytes) {
        return new XeOperand(start.file(), start.number(), start.offset(), start.type(), 1, 1, 0, false, false, bytes);
    }

    public KernelInstruction with(Effect newEffect) {
        effect = newEffect;
        return this;
    }

    public KernelInstruction when(int predicate, boolean inverted) {
        setPredication(Predication.EACH);
        setFlag(predicate);
        set(Option.INVERTED, inverted);
        return this;
    }

    public KernelInstruction setting(ConditionModifier test, int result) {
        setCondition(test);
        setFlag(result);
        return this;
    }

    /** Operand 0 is the destination; the sources follow, and then the table. */
    public int operandCount() {
        return 1 + sourceCount() + (table == null ? 0 : 1);
    }

    public XeOperand operand(int index) {
        return index == 0 ? destination() : index <= sourceCount() ? source(index - 1) : requireNonNull(table);
    }

    public void setOperand(int index, XeOperand operand) {
        if (index == 0) {
            setDestination(operand);
        } else if (index <= sourceCount()) {
            setSource(index - 1, operand);
        } else {
            table = operand;
        }
    }

    /** The bytes from the start of an operand to its end. */
    public int extent(int index) {
        if (message() != null) {
            int registers = index == 0
                    ? message().resultRegisters()
                    : index == 1 ? message().addressRegisters() : message().dataRegisters();
            return registers * XeGpu.REGISTER_BYTES;
        }
        XeOperand operand = operand(index);
        if (product() != null) {
            return product().bytes(index, operand.type());
        }
        if (opcode().isBranch()) {
            return Long.BYTES;
        }
        if (index > sourceCount()) {
            return (int) operand.bits();
        }
        // The low bits of the offset number an exponent register.
        return operand.extent(channels()) - (isMacro() ? operand.offset() % XeGpu.REGISTER_BYTES : 0);
    }

    /** The first and the last register of an operand, counted from that of its number. */
    public int firstRegister(int index) {
        return operand(index).offset() / XeGpu.REGISTER_BYTES;
    }

    public int lastRegister(int index) {
        return (operand(index).offset() + extent(index) - 1) / XeGpu.REGISTER_BYTES;
    }

    /** The same for the first or the second half of its channels. */
    public KernelInstruction half(int half) {
        int width = channels() / 2;
        KernelInstruction part =
                new KernelInstruction(opcode(), width, destination(), sources().toArray(XeOperand[]::new));
        for (int index = 0; index <= sourceCount(); index++) {
            XeOperand operand = operand(index);
            XeOperand moved =
                    operand.isImmediate() || operand.isNull() ? operand : operand.plus(operand.distance(half * width));
            boolean isPlaced = moved.file() == XeOperand.File.GENERAL;
            int registers = isPlaced ? moved.offset() / XeGpu.REGISTER_BYTES : 0;
            part.setOperand(
                    index,
                    moved.at(
                            moved.file(),
                            moved.number() + registers,
                            moved.offset() - registers * XeGpu.REGISTER_BYTES));
        }
        part.copyControls(this);
        part.setFirstChannel(half * width);
        part.table = table;
        part.origin = origin;
        part.liveRegisters = liveRegisters;
        return part;
    }

    public boolean isCopy() {
        return opcode() == XeOpcode.MOV
                && table == null
                && !isPredicated()
                && condition() == ConditionModifier.NONE
                && !has(Option.SATURATE)
                && !source(0).hasModifier()
                && source(0).type() == destination().type();
    }
}
