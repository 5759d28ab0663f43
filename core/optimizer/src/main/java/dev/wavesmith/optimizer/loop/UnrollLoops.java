package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.analysis.TripCount;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.fold.Simplifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces a loop whose rounds can be counted with one copy of its body for each, if the copies are small enough or
 * {@code llvm.loop} asks for it. A nest is unrolled from the inside, with {@code cleanUp} after each level: what it folds
 * and takes out of memory decides about the next.
 */
public record UnrollLoops(TargetModel target, OptimizationLevel level, List<FunctionPass> cleanUp)
        implements FunctionPass {
    /** Each level takes a walk over the function. Tiled matrix products nest five or six deep. */
    private static final int MAX_LEVELS = 12;
    /** An access to scratch memory takes hundreds of cycles, so an array in registers is worth much code. */
    private static final int SIZE_WITH_ALLOCA = 3000;
    /** Constant offsets let accesses to the work-group's memory merge, and hide each other's latency. */
    private static final int FACTOR_WITH_LOCAL = 3;
    /** A loop that may end early keeps a test in each copy, and gains little. */
    private static final int MAX_TESTED_ROUNDS = 8;
    /** So many are still worth it for a request or an alloca. A larger bound is usually that of a type, and never reached. */
    private static final int MAX_WANTED_TESTED_ROUNDS = 64;
    /** In instructions: what a request may copy for one loop, and past which a function grows no more. */
    static final int MAX_REQUESTED_COPIES = 200_000;

    static final int MAX_FUNCTION_SIZE = 1_000_000;
    /** In instructions, for each unit of a budget: a bound on the work for bodies that nearly vanish. */
    private static final int COPIES_PER_UNIT = 8;

    @Override
    public void run(Function function) {
        for (int depth = 0; depth < MAX_LEVELS && unrollOneLevel(function); depth++) {
            for (FunctionPass pass : cleanUp) {
                pass.run(function);
            }
            function.renumber();
        }
    }

    private boolean unrollOneLevel(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()) {
            return false;
        }
        Map<Loop, TripCount> chosen = choose(function, SimplifyLoops.simplify(function));
        if (chosen.isEmpty()) {
            return false;
        }
        new FormLoopClosedSsa().run(function);
        Simplifier simplifier = new Simplifier(function.module(), new KnownBits(target));
        chosen.forEach((loop, count) -> {
            Rounds rounds = new Rounds(loop, simplifier);
            for (long round = 1; round < count.maximum(); round++) {
                rounds.append(count.isExact() ? Rounds.Outcome.GOES_ON : Rounds.Outcome.TESTS, count.test());
            }
            rounds.append(Rounds.Outcome.LEAVES, count.test());
        });
        RemoveUnreachableBlocks.remove(function);
        return true;
    }

    /** No chosen loop lies in another. */
    private Map<Loop, TripCount> choose(Function function, LoopForest forest) {
        Analyses analyses = Analyses.of(function, target);
        AddressSpaces spaces = target.addressSpaces(function.module());
        Map<Loop, TripCount> chosen = new LinkedHashMap<>();
        int[] heights = new int[forest.loops().size()];
        long room = (long) MAX_FUNCTION_SIZE - function.valueIdBound();
        for (Loop loop : forest.loops().reversed()) {
            LoopHints hints = LoopHints.of(loop);
            TripCount count = heights[loop.index()] >= MAX_LEVELS || hints.unrolling() == LoopHints.Unrolling.FORBIDDEN
                    ? null
                    : TripCount.of(loop, ControlFlow.of(function), analyses);
            BodySize size = count == null || count.maximum() > MAX_REQUESTED_COPIES
                    ? null
                    : BodySize.of(loop, spaces, analyses.forms());
            if (count != null
                    && size != null
                    && count.maximum() * size.copied() <= room
                    && isWanted(loop, hints, count, size)) {
                chosen.put(loop, count);
                room -= count.maximum() * size.copied();
                heights[loop.index()] = MAX_LEVELS;
            }
            if (loop.parent() instanceof Loop parent) {
                heights[parent.index()] = Math.max(heights[parent.index()], heights[loop.index()] + 1);
            }
        }
        return chosen;
    }

    private boolean isWanted(Loop loop, LoopHints hints, TripCount count, BodySize size) {
        long trips = count.maximum();
        if (hints.isRequest()) {
            boolean coversAll = hints.unrolling() == LoopHints.Unrolling.BY_COUNT
                    ? hints.count() >= trips
                    : count.isExact() || trips <= MAX_WANTED_TESTED_ROUNDS;
            return coversAll && trips * size.copied() <= MAX_REQUESTED_COPIES;
        }
        int budget = level.unrolledSize() * (size.indexesLocal() ? FACTOR_WITH_LOCAL : 1);
        if (size.indexesAlloca() && (count.isExact() || trips <= MAX_WANTED_TESTED_ROUNDS)) {
            budget = SIZE_WITH_ALLOCA;
        } else if (!loop.children().isEmpty() || (!count.isExact() && trips > MAX_TESTED_ROUNDS)) {
            budget = 0;
        }
        return trips == 1
                || (trips * size.unrolled() <= budget && trips * size.copied() <= (long) budget * COPIES_PER_UNIT);
    }
}
