package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** How an {@link Action} reads its operands and writes its result. Without a lane, a method means the current one. */
public final class Operands {
    private final WorkItem item;
    private CallFrame frame;
    private Step step;
    private int lane;
    private boolean isIdle;

    Operands(WorkItem item, CallFrame frame, Step step) {
        this.item = item;
        this.frame = frame;
        this.step = step;
    }

    void execute(CallFrame frame, Step step) {
        this.frame = frame;
        this.step = step;
        lane = 0;
        Action action = step.action;
        if (action.style() == Action.Style.LANE_WISE) {
            for (; lane < step.first.lanes; lane++) {
                boolean undefined = false;
                for (int index = 0; index < step.operands.length; index++) {
                    undefined |= isUndefined(index);
                }
                mark(undefined);
                action.body().run(this);
            }
            return;
        }
        if (action.style() == Action.Style.WHOLE) {
            boolean undefined = false;
            for (ValueCell operand : step.operands) {
                undefined |= frame.isUndefined(operand.slot, operand.size);
            }
            frame.setUndefined(step.result.slot, step.result.size, undefined);
        }
        action.body().run(this);
    }

    /** Says that the step has had no effect this time, as an access out of a buffer's range has none. */
    public void didNothing() {
        isIdle = true;
    }

    /** Notes that the step has run, unless it was idle, or a store of nothing that is defined. */
    void noteRun() {
        if (step.instruction.is(Opcode.ICMP)) {
            lane = 0;
            step.left = signed(0);
            step.right = signed(1);
        }
        if (!step.hasRun && !isIdle) {
            boolean stores = step.instruction.is(Opcode.STORE) || step.instruction.is(Intrinsic.AMDGCN_BUFFER_STORE);
            step.hasRun = !stores
                    || step.instruction.operand(0) instanceof Constant
                    || frame.isPartlyDefined(step.operands[0]);
        }
        isIdle = false;
    }

    Step step() {
        return step;
    }

    public WorkItem item() {
        return item;
    }

    public Latitude latitude() {
        return item.run().latitude();
    }

    public CallFrame frame() {
        return frame;
    }

    public int count() {
        return step.operands.length;
    }

    public ValueCell register(int index) {
        return step.operands[index];
    }

    public ValueCell result() {
        return step.result;
    }

    public int lane() {
        return lane;
    }

    public Operands atLane(int lane) {
        this.lane = lane;
        return this;
    }

    public int lanes(int index) {
        return step.operands[index].lanes;
    }

    /** The bits in a lane of an operand. */
    public int width(int index) {
        return step.operands[index].width;
    }

    public int resultWidth() {
        return step.first.width;
    }

    public boolean isUndefined(int index) {
        ValueCell operand = step.operands[index];
        return frame.isUndefined(slot(operand), operand.words);
    }

    /** The low 64 bits, zero-extended. */
    public long bits(int index) {
        return frame.bits[slot(step.operands[index])];
    }

    /** The bits of an operand on which the course of the program depends: a condition, an address or a size. */
    public long defined(int index, String use) {
        if (isUndefined(index)) {
            item.run().undefinedBehaviour(use + " is poison or undefined");
        }
        return bits(index);
    }

    /** The low 64 bits, sign-extended. */
    public long signed(int index) {
        int unused = Math.max(0, Long.SIZE - width(index));
        return bits(index) << unused >> unused;
    }

    public BigInteger big(int index, boolean isSigned) {
        ValueCell operand = step.operands[index];
        if (operand.words == 1 && (isSigned || operand.width < Long.SIZE)) {
            return BigInteger.valueOf(isSigned ? signed(index) : bits(index));
        }
        ByteBuffer bytes = ByteBuffer.allocate(operand.words * Long.BYTES);
        for (int word = operand.words - 1; word >= 0; word--) {
            bytes.putLong(frame.bits[slot(operand) + word]);
        }
        BigInteger value = new BigInteger(1, bytes.array());
        return isSigned && value.testBit(operand.width - 1)
                ? value.subtract(BigInteger.ONE.shiftLeft(operand.width))
                : value;
    }

    /** A float, as arithmetic sees it: flushed if it is a denormal and the kernel says so. */
    public double number(int index) {
        return number(step.operands[index]);
    }

    public double number(ValueCell register) {
        return latitude().flush(register.type().scalar(), frame.number(register, lane));
    }

    /** Truncates to the result's width. */
    public void set(long value) {
        write(step.first, value);
    }

    public void set(boolean value) {
        set(value ? 1 : 0);
    }

    public void set(BigInteger value) {
        ValueCell result = step.first;
        for (int word = 0; word < result.words; word++) {
            long bits = value.shiftRight(word * Long.SIZE).longValue();
            frame.bits[slot(result) + word] = bits & -1L >>> -Math.min(Long.SIZE, result.width - word * Long.SIZE);
        }
    }

    /** Sets the second field of a pair. */
    public void setSecond(long value) {
        write(step.second, value);
    }

    /** Rounds to the result's format. */
    public void setNumber(double value) {
        set(latitude().encode(step.first.type().scalar(), value));
    }

    /** Sets a result that may be off by so many units in the last place. */
    public void setApproximately(double value, double ulps) {
        setNumber(latitude().blurUlps(step.first.type().scalar(), value, ulps));
    }

    public void poisonIf(boolean condition) {
        if (condition) {
            mark(true);
        }
    }

    /** Says whether this lane of the result is undefined. */
    public void mark(boolean undefined) {
        frame.setUndefined(slot(step.first), step.first.words, undefined);
        if (step.second != step.first) {
            frame.setUndefined(slot(step.second), step.second.words, undefined);
        }
    }

    /** Makes the whole result a copy of an operand, this work-item's or another's. */
    public void copyFrom(Operands source, int index) {
        frame.copy(step.result, source.frame, source.step.operands[index]);
    }

    /** Makes this lane of the result a copy of some lane of an operand. */
    public void copyLane(int index, int sourceLane) {
        frame.copyLane(step.result, lane, frame, step.operands[index], sourceLane);
    }

    /** Sets all of the result to zero, or to undefined. */
    public void clear(boolean undefined) {
        Arrays.fill(frame.bits, step.result.slot, step.result.slot + step.result.size, 0);
        frame.setUndefined(step.result.slot, step.result.size, undefined);
    }

    /** The flat address that a pointer operand stands for. */
    public long address(int index) {
        return item.run()
                .addressSpaces()
                .toFlat(step.operands[index].type().addressSpace(), defined(index, "an address"));
    }

    private void write(ValueCell register, long value) {
        int slot = slot(register);
        frame.bits[slot] = value & -1L >>> -Math.min(Long.SIZE, register.width);
        for (int word = 1; word < register.words; word++) {
            frame.bits[slot + word] = 0;
        }
    }

    private int slot(ValueCell register) {
        return register.slot + lane * register.stride;
    }
}
