package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.ExitTest;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.analysis.TripCount;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.fold.Simplifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one round of a loop do the work of several: as many as {@code llvm.loop} asks for, or, at the highest level, a few
 * of a small loop that waits for memory. The tests between the copies go where that can be shown to be right:
 *
 * <ul>
 *   <li>With an exact count, the rounds that are left over come first, as plain copies.
 *   <li>With a counter and a bound, the new loop runs as often as is certain, and the old one does the rest. That would
 *       part lanes which meet in a convergent operation or wait for each other, so it is not done where they may.
 *   <li>Otherwise every copy keeps its test.
 * </ul>
 */
public record UnrollPartly(TargetModel target, OptimizationLevel level) implements FunctionPass {
    /** Unless a count is asked for. More loads in flight than this seldom hide more latency, and all take registers. */
    private static final int USUAL_FACTOR = 4;
    /** What a body may cost afterwards, where unrolling is asked for without a count. */
    private static final int SIZE_ON_REQUEST = 600;

    private record Plan(
            Loop loop,
            int factor,
            @Nullable TripCount count,
            @Nullable ExitTest test) {}

    @Override
    public void run(Function function) {
        boolean changed = true;
        // An unrolled loop is marked, so each walk reaches one level further out.
        while (changed && RemoveUnreachableBlocks.remove(function).hasCycle()) {
            LoopForest forest = SimplifyLoops.simplify(function);
            if (plans(function, forest).isEmpty()) {
                return;
            }
            new FormLoopClosedSsa().run(function);
            // A plan holds a start and a bound. Those that come from another loop must be the phis that lead out of it.
            List<Plan> plans = plans(function, forest);
            Simplifier simplifier = new Simplifier(function.module(), new KnownBits(target));
            plans.forEach(plan -> unroll(plan, new Rounds(plan.loop, simplifier)));
            changed = !plans.isEmpty();
        }
    }

    private List<Plan> plans(Function function, LoopForest forest) {
        List<Plan> plans = new ArrayList<>();
        boolean[] waits = new boolean[forest.loops().size()];
        for (Loop loop : forest.loops().reversed()) {
            if (!waits[loop.index()] && plan(function, loop) instanceof Plan plan) {
                plans.add(plan);
                waits[loop.index()] = true;
            }
            if (loop.parent() instanceof Loop parent) {
                waits[parent.index()] |= waits[loop.index()];
            }
        }
        return plans;
    }

    private @Nullable Plan plan(Function function, Loop loop) {
        LoopHints hints = LoopHints.of(loop);
        int budget = switch (hints.unrolling()) {
            case FORBIDDEN, FULL -> 0;
            case BY_COUNT -> UnrollLoops.MAX_REQUESTED_COPIES;
            case WANTED -> SIZE_ON_REQUEST;
            case UNSPECIFIED ->
                loop.children().isEmpty() && loop.ownBlocks().size() == 1 ? level.partlyUnrolledSize() : 0;
        };
        Analyses analyses = Analyses.of(function, target);
        BodySize size = budget == 0 || function.valueIdBound() > UnrollLoops.MAX_FUNCTION_SIZE
                ? null
                : BodySize.of(loop, target.addressSpaces(function.module()), analyses.forms());
        if (size == null) {
            return null;
        }
        int factor = hints.count() > 0
                ? Math.min(hints.count(), budget / size.copied())
                : Math.min(USUAL_FACTOR, Integer.highestOneBit(budget / size.rolled()));
        TripCount count = TripCount.of(loop, ControlFlow.of(function), analyses);
        count = count != null && count.isExact() && count.maximum() >= factor ? count : null;
        Block latch = loop.latches().getFirst();
        ExitTest test = count == null
                        && hints.allowsRemainder()
                        && !size.communicates()
                        && loop.exitingBlocks().equals(List.of(latch))
                ? ExitTest.at(latch, loop, analyses.forms())
                : null;
        test = test != null && canCount(test, factor, function.module().dataLayout()) ? test : null;
        boolean pays = hints.isRequest() || (size.loadsFromDevice() && (count != null || test != null));
        return factor > 1 && pays ? new Plan(loop, factor, count, test) : null;
    }

    /** The counter must fit a plain integer, and that must hold the factor. */
    private static boolean canCount(ExitTest test, int factor, DataLayout layout) {
        int bits = test.counter().step().type().bits();
        return (test.approachesBound() || test.predicate() == Predicate.NE)
                && layout.bits(test.bound().type()) == bits
                && Integer.SIZE - Integer.numberOfLeadingZeros(factor) < bits;
    }

    private static void unroll(Plan plan, Rounds rounds) {
        if (plan.test != null) {
            unrollBeforeRemainder(plan, plan.test, rounds);
            return;
        }
        Block test = plan.count == null ? plan.loop.header() : plan.count.test();
        for (long left = plan.count == null ? 0 : plan.count.maximum() % plan.factor; left > 0; left--) {
            rounds.append(Rounds.Outcome.GOES_ON, test);
        }
        Block start = rounds.openLoop();
        for (int copy = 1; copy <= plan.factor; copy++) {
            rounds.append(
                    plan.count == null || copy == plan.factor ? Rounds.Outcome.TESTS : Rounds.Outcome.GOES_ON, test);
        }
        rounds.carryInto(start);
        rounds.end().terminator().replaceOperand(plan.loop.header(), start);
    }

    private static void unrollBeforeRemainder(Plan plan, ExitTest test, Rounds rounds) {
        Block header = plan.loop.header();
        Block preheader = rounds.end();
        Builder b = Builder.before(preheader.terminator());
        Value wholeRounds =
                b.udiv(certainRounds(test, b), b.constant(test.counter().step().type(), plan.factor));
        Block start = rounds.openLoop();
        Instruction entry = preheader.terminator();
        b.placeBefore(entry).condBr(b.icmp(Predicate.NE, wholeRounds, 0), start, header);
        entry.erase();
        for (int copy = 1; copy <= plan.factor; copy++) {
            rounds.append(copy == plan.factor ? Rounds.Outcome.TESTS : Rounds.Outcome.GOES_ON, test.block());
        }
        // Only the last test of the last round is needed, so it moves behind the new loop.
        Block end = rounds.end();
        Block behind = end.splitBefore(end.terminator(), "");
        rounds.carryIntoOldLoop(behind);
        Instruction left = b.placeBefore(start.terminator()).phi(wholeRounds.type());
        Instruction jump = end.terminator();
        Value fewer = b.placeBefore(jump).add(left, -1);
        b.condBr(b.icmp(Predicate.NE, fewer, 0), start, behind);
        jump.erase();
        left.addIncoming(wholeRounds, preheader).addIncoming(fewer, end);
        rounds.carryInto(start);
        Instruction oldBackEdge = test.block().terminator();
        LoopHints.markUnrolled(oldBackEdge, oldBackEdge.metadata(LoopHints.KIND));
    }

    /** How many rounds the loop runs at least. If its counter wraps, it runs more; if this count does, it is too low. */
    private static Value certainRounds(ExitTest test, Builder b) {
        Type type = test.counter().step().type();
        long step = test.counter().constantStep();
        Value start = test.counter().start();
        Value bound = test.bound();
        if (start.type().isPointer()) {
            start = b.ptrToInt(start, type);
            bound = b.ptrToInt(bound, type);
        }
        Value first = b.add(start, test.offset());
        Value distance = step > 0 ? b.sub(bound, first) : b.sub(first, bound);
        Value stride = b.constant(type, Math.abs(step));
        if (test.predicate() == Predicate.NE) {
            return b.add(b.udiv(distance, stride), 1);
        }
        Value furthest = test.predicate().holdsFor(0) ? distance : b.add(distance, -1);
        return b.select(
                b.icmp(test.predicate(), first, bound), b.add(b.udiv(furthest, stride), 2), b.constant(type, 1));
    }
}
