package dev.wavesmith.intel.emulator.rules;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.ExecutionPipe;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeDependence;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a thread to the rules of the software scoreboard. An instruction counts as under way until a wait says that it
 * is done, or until its pipe has taken so many more that it must be. Touching its registers before then is a fault.
 */
public final class Scoreboard {
    private static final List<ExecutionPipe> PIPES =
            List.of(ExecutionPipe.FLOAT, ExecutionPipe.INTEGER, ExecutionPipe.LONG, ExecutionPipe.MATH);
    /** How many instructions each of these pipes holds. */
    private static final List<Integer> DEPTHS = List.of(10, 10, 14, 17);

    private static final int MOST_TOKENS = 32;

    /** The latest first. */
    private final List<Deque<CheckedInstruction>> pipes = Stream.<Deque<CheckedInstruction>>generate(ArrayDeque::new)
            .limit(PIPES.size())
            .toList();

    /** By token: a message, or products of matrices that were issued as one. */
    private final List<List<CheckedInstruction>> holders = new ArrayList<>(Collections.nCopies(MOST_TOKENS, List.of()));

    /** The products since the last that took a token. They share that of the next. */
    private final List<CheckedInstruction> chained = new ArrayList<>();
    /** A bit for each token whose message is not known to be complete, and not known to have read its sources. */
    private int incomplete;

    private int reading;
    /** By token: the tokens that the same unit had yet to read when this one's message came. A unit reads in order. */
    private final int[] readBefore = new int[MOST_TOKENS];

    private int nextAddress;

    /** The last instruction of the integer pipe. */
    private @Nullable XeInstruction previous;

    public void issue(CheckedInstruction decoded, HardwareThread thread) {
        CheckedInstruction next = decoded.resolved(thread);
        if (next.address() != nextAddress) {
            // Intel's compiler counts on a jump to take longer than any pipe.
            pipes.forEach(Deque::clear);
        }
        if (next.pipe() == ExecutionPipe.INTEGER) {
            OperandRestrictions.checkSequence(previous, next.instruction());
            previous = next.instruction();
        }
        nextAddress = next.address() + next.size();
        await(next.instruction());
        for (int index = 0; index < PIPES.size(); index++) {
            for (CheckedInstruction earlier : pipes.get(index)) {
                checkInOrder(earlier, next);
            }
        }
        for (int rest = incomplete; rest != 0; rest &= rest - 1) {
            int token = Integer.numberOfTrailingZeros(rest);
            for (CheckedInstruction holder : holders.get(token)) {
                checkMessage(holder, (reading >> token & 1) != 0, next);
            }
        }
        enter(next);
    }

    private void await(XeInstruction instruction) {
        XeDependence dependence = instruction.dependence();
        if (dependence.distance() > 0) {
            ExecutionPipe named =
                    dependence.pipe() == ExecutionPipe.INFERRED ? inferred(instruction) : dependence.pipe();
            for (int index = 0; index < PIPES.size(); index++) {
                if (named == ExecutionPipe.ALL || named == PIPES.get(index)) {
                    keep(pipes.get(index), dependence.distance() - 1);
                }
            }
        }
        if (dependence.use() != XeDependence.TokenUse.NONE) {
            await(1 << dependence.token(), dependence.use() != XeDependence.TokenUse.SOURCES);
        }
        if (instruction.function() == Subfunction.ALLRD || instruction.function() == Subfunction.ALLWR) {
            int tokens = instruction.source(0).isImmediate()
                    ? (int) instruction.source(0).bits()
                    : -1;
            await(tokens, instruction.function() == Subfunction.ALLWR);
        }
    }

    private void await(int tokens, boolean completes) {
        for (int rest = tokens & incomplete; rest != 0; rest &= rest - 1) {
            reading &= ~readBefore[Integer.numberOfTrailingZeros(rest)];
        }
        reading &= ~tokens;
        incomplete &= completes ? ~tokens : -1;
    }

    private static ExecutionPipe inferred(XeInstruction instruction) {
        ExecutionPipe pipe = instruction.opcode().isArithmetic() ? ExecutionPipe.FLOAT : ExecutionPipe.INFERRED;
        for (XeOperand source : instruction.sources()) {
            if (pipe == ExecutionPipe.FLOAT) {
                pipe = CheckedInstruction.pipeOf(source.type());
            }
        }
        return pipe;
    }

    private static void keep(Deque<CheckedInstruction> pipe, int latest) {
        while (pipe.size() > latest) {
            pipe.removeLast();
        }
    }

    /** A pipe reads and writes in order. The hardware itself makes a read of a special register wait. */
    private static void checkInOrder(CheckedInstruction earlier, CheckedInstruction next) {
        refuse(earlier.writes().overlap(next.reads(), RegisterBytes.GENERAL_END), "reads", earlier, "writes");
        if (earlier.pipe() != next.pipe()) {
            refuse(earlier.writes().overlap(next.writes(), RegisterBytes.END), "writes", earlier, "writes");
            refuse(earlier.reads().overlap(next.writes(), RegisterBytes.END), "writes", earlier, "reads");
        }
    }

    private static void checkMessage(CheckedInstruction message, boolean isReading, CheckedInstruction next) {
        refuse(message.writes().overlap(next.reads(), RegisterBytes.END), "reads", message, "writes");
        refuse(message.writes().overlap(next.writes(), RegisterBytes.END), "writes", message, "writes");
        if (isReading && !isSameUnit(message, next)) {
            refuse(message.reads().overlap(next.writes(), RegisterBytes.END), "writes", message, "reads");
        }
    }

    private static boolean isSameUnit(CheckedInstruction message, CheckedInstruction next) {
        return next.instruction().opcode().takesToken()
                && message.instruction().function() == next.instruction().function();
    }

    private static void refuse(int register, String use, CheckedInstruction earlier, String earlierUse) {
        if (register >= 0) {
            throw new Fault(
                    Fault.Kind.MISSING_WAIT,
                    "missing wait: this %s %s, which the instruction at 0x%x (%s) still %s"
                            .formatted(use, RegisterBytes.name(register), earlier.address(), earlier, earlierUse));
        }
    }

    private void enter(CheckedInstruction next) {
        XeInstruction instruction = next.instruction();
        if (next.pipe() != null) {
            int index = PIPES.indexOf(next.pipe());
            pipes.get(index).addFirst(next);
            keep(pipes.get(index), DEPTHS.get(index));
        } else if (instruction.dependence().use() == XeDependence.TokenUse.SET) {
            int token = instruction.dependence().token();
            chained.add(next);
            holders.set(token, List.copyOf(chained));
            chained.clear();
            readBefore[token] = 0;
            for (int other = 0; other < MOST_TOKENS; other++) {
                readBefore[other] &= ~(1 << token);
                boolean isAhead = (reading >> other & 1) != 0
                        && isSameUnit(holders.get(other).getFirst(), next);
                readBefore[token] |= isAhead && other != token ? 1 << other : 0;
            }
            incomplete |= 1 << token;
            reading |= 1 << token;
        } else if (instruction.product() != null && instruction.has(XeInstruction.Option.ATOMIC)) {
            chained.add(next);
        } else if (instruction.opcode().takesToken() && !instruction.has(XeInstruction.Option.END_OF_THREAD)) {
            throw new Fault(Fault.Kind.MISSING_WAIT, "missing wait: a message has no token");
        }
    }
}
