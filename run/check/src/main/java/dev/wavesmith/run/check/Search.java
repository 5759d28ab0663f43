package dev.wavesmith.run.check;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes up launches for one kernel until its code has run, the machine code differs, or the search has gone on long enough. */
final class Search {

    /** One launch may agree by luck, as when its sizes are all equal. */
    private static final int CONCLUSIVE_RUNS = 2;

    /** Made-up inputs can make a loop very long; then others are tried instead. */
    private static final long STEPS_ON_MADE_UP_INPUTS = 100_000;

    /** What steering may spend. A condition on one argument takes a few tries, and the steps take some seconds. */
    private static final int STEERED_LAUNCHES = 200;

    private static final long STEERED_STEPS = 60_000_000;

    /** A launch that fails is charged this much, since its own steps are not known. */
    private static final long STEPS_OF_A_FAILURE = 500_000;

    /** The LDS of most GPUs, and that of the one with most. */
    private static final int USUAL_LOCAL_BYTES = 64 << 10;

    private static final int MOST_LOCAL_BYTES = 160 << 10;

    private final Comparison.Sides sides;
    private final Signature signature;
    private final SplittableRandom random;
    private final Coverage coverage;
    private final List<Steering.Trial> trials = new ArrayList<>();
    private final List<MadeUpInputs> failures = new ArrayList<>();
    private final List<Verdict> agreements = new ArrayList<>();
    private final List<Verdict> doubts = new ArrayList<>();
    private @Nullable Verdict difference;
    private boolean isUnsupported;
    private int localBytes = USUAL_LOCAL_BYTES;
    private long steps;

    Search(Comparison.Sides sides, Signature signature, long seed) {
        this.sides = sides;
        this.signature = signature;
        random = new SplittableRandom(seed);
        coverage = new Coverage(sides.kernel());
    }

    /** Without steering, it stops at the first few agreements, and a pass speaks only for the paths that they took. */
    Verdict run(boolean steers) {
        List<Recipe> recipes = new ArrayList<>(Recipe.FOR_ELEMENTS);
        recipes.addAll(LaunchShapes.worksOnTiles(sides.kernel()) ? 0 : recipes.size(), Recipe.FOR_TILES);
        for (int index = 0;
                index < recipes.size() && difference == null && agreements.size() < CONCLUSIVE_RUNS;
                index++) {
            attempt(recipes.get(index).withSeed(random.nextLong()));
        }
        if (steers) {
            steer();
        }
        if (difference != null) {
            return difference;
        } else if (agreements.isEmpty()) {
            return tryAlone(doubts.getFirst());
        }
        String detail = agreements.getFirst().detail() + "; " + coverage;
        return new Verdict(
                !steers || coverage.sufficesToPass() ? Verdict.Kind.SAME : Verdict.Kind.INCONCLUSIVE, detail);
    }

    private void steer() {
        Steering steering = new Steering(random);
        steps = 0;
        for (int launch = 0; launch < STEERED_LAUNCHES && steps < STEERED_STEPS && difference == null; launch++) {
            if (coverage.isComplete() || (trials.isEmpty() && (isUnsupported || failures.isEmpty()))) {
                return;
            }
            List<Instruction> frontier = coverage.frontier();
            if (trials.isEmpty()) {
                attempt(steering.scattered(
                        failures.get(random.nextInt(Math.min(failures.size(), Recipe.FOR_TILES.size())))));
            } else {
                attempt(
                        frontier.isEmpty()
                                ? steering.scattered(trials.getLast().inputs())
                                : steering.next(trials, frontier));
            }
        }
    }

    /** The machine code is run only while that can show something new. */
    private void attempt(Recipe recipe) {
        MadeUpInputs inputs = new MadeUpInputs(sides.kernel(), signature, recipe, localBytes);
        Comparison comparison;
        try {
            comparison = new Comparison(sides, inputs.launch(), inputs::arguments, STEPS_ON_MADE_UP_INPUTS);
        } catch (Fault fault) {
            fail(inputs, fault);
            return;
        }
        steps += comparison.run().steps();
        Map<Instruction, Run.Compared> path = comparison.run().path();
        if (agreements.size() >= CONCLUSIVE_RUNS && !coverage.wouldGain(path.keySet())) {
            return;
        }
        Verdict verdict = comparison.verdict();
        switch (verdict.kind()) {
            case DIFFERENT -> difference = new Verdict(verdict.kind(), verdict.detail() + "; in " + inputs);
            case INCONCLUSIVE -> {
                doubts.add(verdict);
                steps += STEERED_STEPS / Recipe.FOR_TILES.size();
            }
            case SAME -> {
                agreements.add(verdict);
                trials.add(new Steering.Trial(inputs, path));
                coverage.add(path.keySet());
            }
        }
    }

    private void fail(MadeUpInputs inputs, Fault fault) {
        if (fault.kind() == Fault.Kind.OUT_OF_BOUNDS
                && inputs.hasDynamicLocal()
                && localBytes < MOST_LOCAL_BYTES
                && failures.isEmpty()) {
            localBytes = MOST_LOCAL_BYTES;
            failures.add(inputs);
            attempt(inputs.recipe());
            localBytes = agreements.isEmpty() ? USUAL_LOCAL_BYTES : MOST_LOCAL_BYTES;
        }
        steps += fault.kind() == Fault.Kind.LIMIT
                ? STEPS_ON_MADE_UP_INPUTS * sides.emulator().waveSize(sides.code())
                : STEPS_OF_A_FAILURE;
        isUnsupported |= fault.kind() == Fault.Kind.UNSUPPORTED;
        failures.add(inputs);
        doubts.add(Verdict.inconclusive(String.valueOf(fault.getMessage())));
    }

    /** One work-item can show that the code is wrong, but its agreement does not lift the doubt about many. */
    private Verdict tryAlone(Verdict doubt) {
        attempt(Recipe.LAST_RESORT.withSeed(random.nextLong()));
        if (difference != null) {
            return difference;
        }
        return agreements.isEmpty()
                ? doubt
                : Verdict.inconclusive(doubt.detail() + "; for one work-item alone, "
                        + agreements.getFirst().detail());
    }
}
