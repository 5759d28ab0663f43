package dev.wavesmith.intel.emulator.semantics;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.run.fault.Fault;
import java.util.stream.IntStream;

/** Hands a message to the unit that it is for, and is the gateway. Every message is complete at once. */
public final class SharedFunctions {
    /** Where a barrier's payload counts the threads that signal it, and those that wait for it. */
    private static final int PRODUCERS_OFFSET = 10;

    private static final int CONSUMERS_OFFSET = 11;

    private SharedFunctions() {}

    public static void execute(XeInstruction send, HardwareThread thread) {
        MessagePayload payload = new MessagePayload(send, thread);
        switch (requireNonNull(send.function())) {
            case UGM, SLM -> new MemoryMessage(payload).execute();
            case TGM -> ImageMessage.access(payload);
            case SMPL -> ImageMessage.sample(payload);
            case GTWY -> gateway(payload, thread);
            default -> throw payload.unsupported();
        }
        if (send.has(XeInstruction.Option.END_OF_THREAD)) {
            if (thread.active != thread.dispatched && !isParkedAt(thread)) {
                throw new Fault(Fault.Kind.TRAP, "the thread ends while some of its channels wait at a join");
            }
            thread.hasEnded = true;
        }
    }

    /** A thread may end in place of the last join. */
    private static boolean isParkedAt(HardwareThread thread) {
        return IntStream.range(0, XeGpu.CHANNELS)
                .filter(channel -> ((thread.dispatched & ~thread.active) >> channel & 1) != 0)
                .allMatch(channel -> thread.waitsAt[channel] == thread.address);
    }

    private static void gateway(MessagePayload payload, HardwareThread thread) {
        int operation = payload.field(MessageDescriptor.GATEWAY_OPERATION);
        if (operation == MessageDescriptor.GATEWAY_BARRIER) {
            int threads = thread.memory.threads();
            if (payload.address(PRODUCERS_OFFSET, 1) != threads || payload.address(CONSUMERS_OFFSET, 1) != threads) {
                throw new Fault(Fault.Kind.BARRIER, "the barrier does not count the group's " + threads + " threads");
            }
            thread.hasSignalled = true;
        } else if (operation != MessageDescriptor.GATEWAY_END) {
            throw payload.unsupported();
        }
    }
}
