package dev.wavesmith.run.check;

import dev.wavesmith.ir.Function;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.interpreter.machine.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One launch of a kernel, on the interpreter and then on the emulator. */
final class Comparison {
    /** Tried only while a word differs. A last bit may turn only when several choices fall the same way. */
    private static final int VARIANTS = 400;

    /** A wave that takes this many times the steps of all work-items together is taken to loop for ever. */
    private static final long SLOWDOWN = 1000;

    /** So that the setup and the expansions of a very short kernel do not count as an endless loop. */
    private static final long EXTRA_STEPS = 1_000_000;

    /** A large kernel gets fewer variants, so that finding it wrong takes seconds and not minutes. */
    private static final long STEPS_FOR_VARIANTS = 200_000_000;

    private static final int FEWEST_VARIANTS = 32;

    /** The two ways to run one kernel. */
    record Sides(Function kernel, Interpreter interpreter, EmulatedDevice emulator, Signature code, RunLimits limits) {}

    private final Sides sides;
    private final Launch launch;
    private final Supplier<List<LaunchArgument>> inputs;
    private final long stepLimit;
    private final Results expected;

    /**
     * Runs the IR.
     *
     * @throws Fault if that shows nothing
     */
    Comparison(Sides sides, Launch launch, Supplier<List<LaunchArgument>> inputs, long stepLimit) {
        this.sides = sides;
        this.launch = launch;
        this.inputs = inputs;
        this.stepLimit = stepLimit;
        expected = reference(0);
        if (!expected.hasDefinedStore()) {
            throw new Fault(Fault.Kind.TRAP, "the kernel stored nothing that is defined");
        }
    }

    Run run() {
        return Objects.requireNonNull(expected.run());
    }

    /** Runs the machine code, and compares. */
    Verdict verdict() {
        List<LaunchArgument> arguments = inputs.get();
        try {
            sides.code.checkAllowingDynamicLocal(arguments);
            sides.emulator
                    .within(sides.limits.withSteps(EXTRA_STEPS + SLOWDOWN * run().steps() / waveSize()))
                    .run(sides.code, launch, arguments);
        } catch (Fault fault) {
            boolean cannotTell = Set.of(Fault.Kind.UNSUPPORTED, Fault.Kind.BAD_LAUNCH, Fault.Kind.BAD_PROGRAM)
                    .contains(fault.kind());
            return new Verdict(
                    cannotTell ? Verdict.Kind.INCONCLUSIVE : Verdict.Kind.DIFFERENT,
                    "the machine code faults: " + fault.getMessage());
        }
        return judge(expected, Results.of(arguments, null), this::reference, run().doubt());
    }

    private int waveSize() {
        return sides.emulator.waveSize(sides.code);
    }

    private Results reference(int variant) {
        List<LaunchArgument> arguments = inputs.get();
        Run.Settings settings = new Run.Settings(
                sides.limits.withSteps(stepLimit), waveSize(), sides.emulator.clipsSubGroups(), true, variant);
        return Results.of(arguments, sides.interpreter.run(sides.kernel, launch, arguments, settings));
    }

    private static Verdict judge(
            Results expected, Results actual, IntFunction<Results> reference, @Nullable String doubt) {
        List<Mismatch> mismatches = new ArrayList<>();
        int words = 0;
        for (int memory = 0; memory < expected.memories().size(); memory++) {
            for (long offset : LongStream.concat(expected.storedWords(memory), actual.storedWords(memory))
                    .sorted()
                    .distinct()
                    .toArray()) {
                int mask = expected.definedBits(memory, offset);
                words += mask == 0 ? 0 : 1;
                if (((expected.word(memory, offset) ^ actual.word(memory, offset)) & mask) != 0) {
                    mismatches.add(new Mismatch(
                            memory, offset, mask, expected.word(memory, offset), actual.word(memory, offset)));
                }
            }
        }
        int inexact = mismatches.size();
        long affordable = STEPS_FOR_VARIANTS
                / Math.max(1, Objects.requireNonNull(expected.run()).steps());
        String obstacle = explain(mismatches, reference, Math.clamp(affordable, FEWEST_VARIANTS, VARIANTS));
        if (mismatches.isEmpty()) {
            return new Verdict(
                    Verdict.Kind.SAME,
                    words + " words agree"
                            + (inexact == 0 ? "" : ", " + inexact + " of them within what the IR leaves free"));
        }
        if (doubt != null || obstacle != null) {
            return Verdict.inconclusive(
                    doubt != null ? "the results depend on " + doubt : "with other legal rounding, " + obstacle);
        }
        return new Verdict(
                Verdict.Kind.DIFFERENT,
                mismatches.getFirst().describeIn(expected) + " (" + mismatches.size() + " of " + words
                        + " words differ)");
    }

    /** Removes the mismatches that variants account for. Returns the fault of a variant that could not finish, if any. */
    private static @Nullable String explain(List<Mismatch> mismatches, IntFunction<Results> reference, int variants) {
        String obstacle = null;
        for (int variant = 1; variant <= variants && !mismatches.isEmpty(); variant++) {
            try {
                Results other = reference.apply(variant);
                mismatches.removeIf(mismatch -> mismatch.isExplainedBy(
                        other.word(mismatch.memory(), mismatch.offset()),
                        other.definedBits(mismatch.memory(), mismatch.offset())));
                if (!Objects.requireNonNull(other.run()).usedLatitude()) {
                    break;
                }
            } catch (Fault fault) {
                obstacle = fault.getMessage();
            }
        }
        return obstacle;
    }
}
