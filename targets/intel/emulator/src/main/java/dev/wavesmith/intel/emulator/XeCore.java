package dev.wavesmith.intel.emulator;

import dev.wavesmith.intel.emulator.loader.XeDispatch;
import dev.wavesmith.intel.emulator.rules.CheckedInstruction;
import dev.wavesmith.intel.emulator.rules.Scoreboard;
import dev.wavesmith.intel.emulator.semantics.ChannelArithmetic;
import dev.wavesmith.intel.emulator.semantics.ChannelFlow;
import dev.wavesmith.intel.emulator.semantics.SharedFunctions;
import dev.wavesmith.intel.emulator.semantics.SystolicProduct;
import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the threads of one work-group in turns. */
final class XeCore {
    /** Short enough for a thread that spins on another's result to let that one run soon. */
    private static final int STEPS_PER_TURN = 4096;

    private final XeDispatch dispatch;
    private final Extent group;
    private final RunLimits limits;
    private final @Nullable Consumer<String> trace;
    private final List<HardwareThread> threads;
    private final ChannelArithmetic arithmetic = new ChannelArithmetic();
    private final Scoreboard[] scoreboards;
    private final long[] steps;

    XeCore(XeDispatch dispatch, Extent group, RunLimits limits, @Nullable Consumer<String> trace) {
        this.dispatch = dispatch;
        this.group = group;
        this.limits = limits;
        this.trace = trace;
        threads = dispatch.start(group);
        steps = new long[threads.size()];
        scoreboards = new Scoreboard[threads.size()];
        Arrays.setAll(scoreboards, index -> new Scoreboard());
    }

    /** Returns how many instructions that took. */
    long run() {
        while (!threads.stream().allMatch(thread -> thread.hasEnded)) {
            limits.checkCancelled();
            boolean moved = false;
            for (int index = 0; index < threads.size(); index++) {
                moved |= takeTurn(index);
            }
            if (threads.stream().allMatch(thread -> thread.hasEnded || thread.hasSignalled)) {
                threads.forEach(thread -> thread.hasSignalled = false);
            } else if (!moved) {
                throw new Fault(Fault.Kind.BARRIER, "work-group " + group + " waits at a barrier for ever");
            }
        }
        return Arrays.stream(steps).sum();
    }

    private boolean takeTurn(int index) {
        HardwareThread thread = threads.get(index);
        long first = steps[index];
        int address = thread.address;
        try {
            while (!thread.hasEnded && steps[index] - first < STEPS_PER_TURN) {
                address = thread.address;
                CheckedInstruction next = dispatch.kernel().at(address);
                if (next.instruction().function() == Subfunction.BAR && thread.hasSignalled) {
                    break;
                }
                if (++steps[index] > limits.steps()) {
                    throw new Fault(Fault.Kind.LIMIT, "a thread took more than " + limits.steps() + " steps");
                }
                if (trace != null) {
                    trace.accept("group %s thread %d mask %08x %6x: %s"
                            .formatted(group, index, thread.active, address, next));
                }
                scoreboards[index].issue(next, thread);
                thread.address += next.size();
                execute(next.instruction(), address, thread);
            }
        } catch (Fault fault) {
            throw fault.at(dispatch.kernel().describe(address) + ", work-group " + group + ", thread " + index);
        }
        return steps[index] > first;
    }

    private void execute(XeInstruction instruction, int address, HardwareThread thread) {
        switch (instruction.opcode().form()) {
            case BASIC, TERNARY -> arithmetic.execute(instruction, thread);
            case JUMP, FORK, CALL -> ChannelFlow.execute(instruction, address, thread);
            case SEND -> SharedFunctions.execute(instruction, thread);
            case SYSTOLIC -> SystolicProduct.execute(instruction, thread);
            case SYNC -> {}
            case BARE -> {
                if (instruction.opcode() == XeOpcode.ILLEGAL) {
                    throw new Fault(Fault.Kind.TRAP, "an illegal instruction");
                }
            }
        }
    }
}
