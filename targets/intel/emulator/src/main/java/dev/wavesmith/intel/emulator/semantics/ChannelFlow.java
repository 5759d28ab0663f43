package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;

/** Branches. A channel that takes a {@code goto} while others do not waits at a {@code join} until the thread is there. */
public final class ChannelFlow {
    private ChannelFlow() {}

    public static void execute(XeInstruction branch, int address, HardwareThread thread) {
        switch (branch.opcode()) {
            case JMPI -> {
                if (thread.predicate(branch) != 0) {
                    boolean isDirect = branch.sourceCount() == 0;
                    thread.address = address + (isDirect ? branch.jump() : word(thread, branch.source(0), 0));
                }
            }
            case GOTO -> fork(branch, address, thread);
            case JOIN -> join(branch, address, thread);
            case CALL -> call(branch, address, thread);
            case RET -> {
                requireAll(branch, thread, word(thread, branch.source(0), 1));
                thread.address = word(thread, branch.source(0), 0);
            }
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this branch");
        }
    }

    private static int word(HardwareThread thread, XeOperand register, int index) {
        return (int) thread.general.load(thread.place(register.withStride(1), index), Integer.BYTES);
    }

    /** With one channel, a branch speaks for them all. */
    private static int takers(XeInstruction branch, HardwareThread thread) {
        int predicate = thread.predicate(branch);
        return thread.active & (branch.channels() == 1 ? -predicate : predicate << branch.firstChannel());
    }

    private static void fork(XeInstruction branch, int address, HardwareThread thread) {
        int takers = takers(branch, thread);
        boolean goesBack = branch.has(XeInstruction.Option.BRANCH_CONTROL);
        if (goesBack != branch.target() <= 0) {
            throw new Fault(Fault.Kind.HAZARD, "a goto is marked .b if and only if it goes back");
        }
        if (!goesBack) {
            park(thread, takers, address + branch.target());
            thread.address = thread.active == 0 ? address + branch.jump() : thread.address;
        } else if (takers != 0) {
            park(thread, thread.active & ~takers, thread.address);
            thread.address = address + branch.target();
        }
    }

    private static void park(HardwareThread thread, int channels, int address) {
        thread.active &= ~channels;
        for (int rest = channels; rest != 0; rest &= rest - 1) {
            thread.waitsAt[Integer.numberOfTrailingZeros(rest)] = address;
        }
    }

    private static void join(XeInstruction branch, int address, HardwareThread thread) {
        for (int rest = thread.dispatched & ~thread.active; rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            thread.active |= thread.waitsAt[channel] == address ? 1 << channel : 0;
        }
        thread.address = thread.active == 0 ? address + branch.jump() : thread.address;
    }

    private static void call(XeInstruction call, int address, HardwareThread thread) {
        if (call.sourceCount() > 0) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of an indirect call");
        }
        requireAll(call, thread, thread.active);
        thread.general.store(thread.place(call.destination(), 0), Integer.BYTES, thread.address);
        thread.general.store(thread.place(call.destination(), 1), Integer.BYTES, thread.active);
        thread.address = address + call.jump();
    }

    private static void requireAll(XeInstruction branch, HardwareThread thread, int channels) {
        if (takers(branch, thread) != channels) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator calls and returns only with all channels at once");
        }
    }
}
