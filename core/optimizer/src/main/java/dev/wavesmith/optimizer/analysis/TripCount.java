package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.optimizer.fold.ConstantFolder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How often the header of a simplified loop runs at most, by one of its tests. It comes from the test's recurrence where
 * there is one, and else from running the counters at compile time.
 *
 * @param test the exiting block whose test ends the last round
 * @param isExact whether that test ends no earlier round
 */
public record TripCount(long maximum, Block test, boolean isExact) {
    /** Counters without a constant step shift or multiply, and so run out of bits within so many rounds. */
    private static final int MAX_SIMULATED = 64;

    /** Bounds the work for each round. A counter's step and its test take two or three operations. */
    private static final int MAX_DEPTH = 8;
    /** Sums of a few numbers below this do not overflow. */
    private static final long LARGE = 1L << 60;

    /** The least count that any test gives; null if none does. */
    public static @Nullable TripCount of(Loop loop, ControlFlow flow, Analyses analyses) {
        DominatorTree dominators = flow.dominators();
        LoopForest loops = flow.loops();
        Block latch = loop.latches().getFirst();
        TripCount least = null;
        for (Block block : loop.exitingBlocks()) {
            if (block.terminator().is(Opcode.COND_BR)
                    && dominators.dominates(block, latch)
                    && loops.loopOf(block) == loop) {
                ExitTest test = ExitTest.at(block, loop, analyses.forms());
                TripCount count = test == null ? new Simulation(loop).run(block) : solve(test, analyses);
                least = count != null && (least == null || count.maximum < least.maximum) ? count : least;
            }
        }
        return least;
    }

    private static @Nullable TripCount solve(ExitTest test, Analyses analyses) {
        long step = test.counter().constantStep();
        if (step >= LARGE || step <= -LARGE) {
            return null;
        }
        TripCount count = KnownBits.tracks(test.bound().type()) && test.approachesBound()
                ? byRanges(test, analyses.knownBits())
                : null;
        return count != null ? count : byDistance(test, analyses.forms());
    }

    /** A counter that hits its bound exactly ends the loop there, whatever wraps on the way. */
    private static @Nullable TripCount byDistance(ExitTest test, LinearForms forms) {
        LinearForm start = forms.of(test.counter().start());
        LinearForm bound = forms.of(test.bound());
        long step = test.counter().constantStep();
        if (!bound.hasSameTerms(start)) {
            return null;
        }
        long distance = (bound.distanceFrom(start) - test.offset()) * Long.signum(step) & BitFacts.mask(start.width());
        if (test.predicate().holdsFor(0) || distance < 0 || distance >= LARGE || distance % step != 0) {
            return null;
        }
        return new TripCount(distance / Math.abs(step) + 1, test.block(), test.predicate() == Predicate.NE);
    }

    /** Counts from the furthest start to the furthest bound, if the counter cannot wrap on that way. */
    private static @Nullable TripCount byRanges(ExitTest test, KnownBits known) {
        boolean signed = test.predicate().isSigned();
        BitFacts start = known.of(test.counter().start());
        BitFacts bound = known.of(test.bound());
        long step = test.counter().constantStep();
        long[] limits = {
            least(start, signed), most(start, signed), least(bound, signed), most(bound, signed), test.offset()
        };
        if (Arrays.stream(limits).anyMatch(limit -> limit >= LARGE || limit <= -LARGE)) {
            return null;
        }
        int width = Math.min(start.width(), Long.SIZE - 2);
        long lowest = signed ? -(1L << (width - 1)) : 0;
        long highest = lowest + BitFacts.mask(width);
        long firstLow = least(start, signed) + test.offset();
        long firstHigh = most(start, signed) + test.offset();
        long slack = test.predicate().holdsFor(0) ? 1 : 0;
        long distance = (step > 0 ? most(bound, signed) - firstLow : firstHigh - least(bound, signed)) + slack;
        long passes = Math.ceilDiv(Math.max(0, distance), Math.abs(step));
        long last = start.isConstant()
                ? firstLow + passes * step
                : step > 0 ? most(bound, signed) + slack + step - 1 : least(bound, signed) - slack + step + 1;
        if (Math.min(firstLow, last) < lowest || Math.max(firstHigh, last) > highest) {
            return null;
        }
        long shortest = (step > 0 ? least(bound, signed) - firstHigh : firstLow - most(bound, signed)) + slack;
        return new TripCount(passes + 1, test.block(), Math.ceilDiv(Math.max(0, shortest), Math.abs(step)) == passes);
    }

    private static long least(BitFacts bits, boolean signed) {
        return signed ? bits.signedMinimum() : bits.ones() < 0 ? LARGE : bits.ones();
    }

    private static long most(BitFacts bits, boolean signed) {
        return signed ? bits.signedMaximum() : bits.unsignedMaximum() < 0 ? LARGE : bits.unsignedMaximum();
    }

    private static final class Simulation {
        private final Loop loop;
        private final ConstantFolder folder;
        /** What is known in the current round. */
        private Map<Value, Constant> values = new HashMap<>();

        Simulation(Loop loop) {
            this.loop = loop;
            this.folder = new ConstantFolder(loop.header().function().module());
        }

        @Nullable
        TripCount run(Block test) {
            enterFrom(Objects.requireNonNull(loop.preheader()));
            for (int trips = 1; trips <= MAX_SIMULATED + 1; trips++) {
                if (!(evaluate(test.terminator().operand(0), 0) instanceof ConstantInt condition)) {
                    return null;
                }
                if (!loop.contains(test.successor(condition.isZero() ? 1 : 0))) {
                    return new TripCount(trips, test, true);
                }
                enterFrom(loop.latches().getFirst());
            }
            return null;
        }

        private void enterFrom(Block predecessor) {
            Map<Value, Constant> next = new HashMap<>();
            for (Instruction phi : loop.header().phis()) {
                Constant value = phi.type().isVector() ? null : evaluate(phi.incomingValue(predecessor), 0);
                if (value != null) {
                    next.put(phi, value);
                }
            }
            values = next;
        }

        private @Nullable Constant evaluate(Value value, int depth) {
            Constant known = value instanceof Constant constant ? constant : values.get(value);
            if (known != null
                    || depth == MAX_DEPTH
                    || !(value instanceof Instruction instruction)
                    || instruction.is(Opcode.PHI)) {
                return known instanceof Undefined ? null : known;
            }
            Constant[] operands = new Constant[instruction.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                Constant operand = evaluate(instruction.operand(i), depth + 1);
                if (operand == null) {
                    return null;
                }
                operands[i] = operand;
            }
            Constant result = folder.fold(instruction, operands);
            if (result != null) {
                values.put(value, result);
            }
            return result;
        }
    }
}
