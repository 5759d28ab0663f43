package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** One thread of a kernel. It runs until it ends or has to meet others. */
public final class WorkItem {

    /** About a millisecond, so that asking whether the run is cancelled costs nothing. */
    private static final int STEPS_BETWEEN_CHECKS = 1 << 14;

    /** Ends an endless recursion before its frames fill the heap. */
    private static final int MAXIMUM_CALL_DEPTH = 4096;

    /** What work-items do together. It gets the operands of all that take part, in the order of their ids. */
    @FunctionalInterface
    public interface Collective {
        void run(List<Operands> members);
    }

    enum State {
        RUNNING,
        WAITING_FOR_SUB_GROUP,
        WAITING_FOR_GROUP,
        DONE
    }

    private static final Collective NO_EXCHANGE = _ -> {};

    private final InterpretedGroup group;
    private final Run run;
    private final int index;
    private final Memory memory = new Memory(this);
    private final List<CallFrame> callers = new ArrayList<>();
    private final Operands operands;
    private CallFrame frame;
    private long steps;
    private long[] phiBits = {};
    private boolean[] phiUndefined = {};
    State state = State.RUNNING;
    Collective collective = NO_EXCHANGE;

    /** While it waits: where it is in each function that it is in, outermost first. */
    long[] position = {};

    WorkItem(InterpretedGroup group, int index) {
        this.group = group;
        this.run = group.run();
        this.index = index;
        Routine kernel = run.routine(run.kernel());
        frame = kernel.newFrame(0);
        operands = new Operands(this, frame, kernel.steps[0]);
    }

    public Run run() {
        return run;
    }

    public InterpretedGroup group() {
        return group;
    }

    /** The linear id in the work-group. */
    public int index() {
        return index;
    }

    public Extent localId() {
        return group.size().positionOf(index);
    }

    /** The id in the sub-group. */
    public int lane() {
        return index % run.subGroupSize();
    }

    public Memory memory() {
        return memory;
    }

    Operands operands() {
        return operands;
    }

    long steps() {
        return steps;
    }

    void loadKernelArguments() {
        for (Argument argument : run.kernel().arguments()) {
            ValueCell register = frame.routine.register(argument);
            long address = run.argumentAddress(argument.index());
            Type byValue = argument.attributes().type(Marker.BYVAL);
            if (byValue == null && !argument.attributes().has(Marker.BYREF)) {
                register.unpack(
                        frame, memory.load(address, frame.routine.layout().storeSize(argument.type()), false), 0);
            } else {
                frame.bits[register.slot] = run.addressSpaces()
                        .fromFlat(
                                argument.type().addressSpace(), byValue == null ? address : copyOf(address, argument));
            }
        }
    }

    private long copyOf(long address, Argument parameter) {
        long size = frame.routine
                .layout()
                .allocationSize(Objects.requireNonNull(parameter.attributes().type(Marker.BYVAL)));
        long copy = memory.allocate("the copy of " + parameter, size, 1);
        memory.store(copy, size, memory.load(address, size, false), false);
        return copy;
    }

    void resume() {
        RunLimits limits = run.limits();
        long limit = limits.steps();
        try {
            while (state == State.RUNNING) {
                if (steps % STEPS_BETWEEN_CHECKS == 0) {
                    limits.checkCancelled();
                }
                operands.execute(frame, frame.routine.steps[frame.next++]);
                if (run.isStrict()) {
                    operands.noteRun();
                }
                if (++steps > limit) {
                    throw new Fault(Fault.Kind.LIMIT, "still running after " + limit + " steps");
                }
            }
        } catch (Fault fault) {
            throw located(fault);
        }
    }

    /** The fault, with the instruction and the work-item that it happened in. */
    Fault located(Fault fault) {
        Instruction instruction = operands.step().instruction;
        SourcePosition place = instruction.position();
        String where = place == null ? instruction.function().toString() : "line " + place.line();
        return fault.at(where + ", work-item " + localId() + " of group " + group.id());
    }

    public void jump(Routine.Edge edge) {
        int count = 0;
        for (int phi = 0; phi < edge.from().size(); phi++) {
            ValueCell source = edge.from().get(phi);
            if (count + source.size > phiBits.length) {
                phiBits = Arrays.copyOf(phiBits, 2 * (count + source.size));
                phiUndefined = Arrays.copyOf(phiUndefined, phiBits.length);
            }
            for (int slot = source.slot; slot < source.slot + source.size; slot++) {
                phiBits[count] = frame.bits[slot];
                phiUndefined[count++] = frame.undefined[slot];
            }
        }
        count = 0;
        for (int phi = 0; phi < edge.to().size(); phi++) {
            ValueCell target = edge.to().get(phi);
            for (int slot = target.slot; slot < target.slot + target.size; slot++) {
                frame.bits[slot] = phiBits[count];
                frame.undefined[slot] = phiUndefined[count++];
            }
        }
        frame.next = edge.target();
        if (edge.loopEnd() != Routine.Edge.NOT_A_BACK_EDGE && run.hasSubGroupOperations()) {
            // No work-item may start the next iteration while another of its sub-group is in this one.
            await(State.WAITING_FOR_SUB_GROUP, NO_EXCHANGE, edge.loopEnd());
        }
    }

    /** Calls a function that has a body, with the first operands of the current step. */
    public void call(Function callee) {
        if (callers.size() == MAXIMUM_CALL_DEPTH) {
            throw new Fault(Fault.Kind.LIMIT, "calls are nested more than " + MAXIMUM_CALL_DEPTH + " deep");
        }
        CallFrame inner = run.routine(callee).newFrame(memory.stackMark());
        for (Argument parameter : callee.arguments()) {
            ValueCell register = inner.routine.register(parameter);
            inner.copy(register, frame, operands.register(parameter.index()));
            if (parameter.attributes().has(Marker.BYVAL)) {
                long copy = copyOf(operands.address(parameter.index()), parameter);
                inner.bits[register.slot] =
                        run.addressSpaces().fromFlat(parameter.type().addressSpace(), copy);
            }
        }
        callers.add(frame);
        frame = inner;
    }

    /** Returns the current step's operand, if it has one. */
    public void leaveFunction() {
        if (callers.isEmpty()) {
            finish();
            return;
        }
        CallFrame caller = callers.removeLast();
        if (operands.count() > 0) {
            caller.copy(caller.routine.steps[caller.next - 1].result, frame, operands.register(0));
        }
        memory.releaseStack(frame.stackMark);
        frame = caller;
    }

    public void finish() {
        state = State.DONE;
    }

    /** Runs {@code exchange} once all of the sub-group that will reach this step with this work-item have. */
    public void meetSubGroup(Collective exchange) {
        await(State.WAITING_FOR_SUB_GROUP, exchange, (frame.next - 1) * Routine.POSITIONS_PER_STEP);
    }

    /** Runs {@code exchange} once the whole work-group is at this step. It acts as a barrier. */
    public void meetGroup(Collective exchange) {
        await(State.WAITING_FOR_GROUP, exchange, (frame.next - 1) * Routine.POSITIONS_PER_STEP);
    }

    private void await(State waiting, Collective exchange, long innermost) {
        state = waiting;
        collective = exchange;
        position = new long[callers.size() + 1];
        for (int depth = 0; depth < callers.size(); depth++) {
            position[depth] = (callers.get(depth).next - 1) * Routine.POSITIONS_PER_STEP;
        }
        position[callers.size()] = innermost;
    }
}
