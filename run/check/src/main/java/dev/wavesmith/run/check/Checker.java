package dev.wavesmith.run.check;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.run.device.Argument;
import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.interpreter.KernelSignatures;
import dev.wavesmith.run.interpreter.machine.Run;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel's IR and its machine code on the same inputs, and compares what they store.
 *
 * <p>The interpreter runs first, strictly: if the IR itself is at fault on these inputs, nothing can be concluded. A
 * word that then differs may be the machine's legal choice of fusing, flushing or approximating, so the IR is run again
 * as other legal implementations would. Only a word that stays outside the range of their results is a difference.
 */
public final class Checker {
    private static final int CONCLUSIVE_RUNS = 2;

    /** Tried only while a word differs. A last bit may turn only when several choices fall the same way. */
    private static final int VARIANTS = 400;

    /** Made-up inputs can make a loop very long; then others are tried instead. */
    private static final long STEPS_ON_MADE_UP_INPUTS = 100_000;

    /** A wave that takes this many times the steps of all work-items together is taken to loop for ever. */
    private static final long SLOWDOWN = 1000;

    private static final long EXTRA_STEPS = 1_000_000;

    private final IrModule module;
    private final Interpreter interpreter;
    private final EmulatedDevice emulator;
    private final RunLimits limits;

    public Checker(IrModule module, EmulatedDevice emulator, BooleanSupplier isCancelled) {
        limits = new RunLimits(RunLimits.DEFAULT_STEPS, 1, isCancelled);
        this.module = module;
        interpreter = new Interpreter(module, limits);
        this.emulator = emulator;
    }

    public List<String> kernels() {
        return module.definitions().stream()
                .filter(Function::isKernel)
                .map(Function::name)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /**
     * What a kernel of the IR takes.
     *
     * @throws Fault if there is no such kernel
     */
    public Signature signature(String name) {
        Function kernel = module.function(name);
        return kernel != null && kernel.isKernel() && !kernel.isDeclaration()
                ? KernelSignatures.of(kernel)
                : interpreter.kernel(name);
    }

    /** Checks a kernel on inputs that are made up from the seed. */
    public Verdict check(String name, long seed) {
        Function kernel = module.function(name);
        try {
            Signature signature = signature(name);
            return tryRecipes(Objects.requireNonNull(kernel), signature, seed);
        } catch (Fault fault) {
            if (kernel == null) {
                throw fault;
            }
            return Verdict.inconclusive(String.valueOf(fault.getMessage()));
        }
    }

    private Verdict tryRecipes(Function kernel, Signature signature, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Verdict> agreements = new ArrayList<>();
        List<Verdict> doubts = new ArrayList<>();
        for (int index = 0; index < Inputs.RECIPES.size() && agreements.size() < CONCLUSIVE_RUNS; index++) {
            Inputs inputs = new Inputs(kernel, signature, Inputs.RECIPES.get(index), seeds.nextLong());
            Verdict verdict = compare(kernel, inputs.launch(), inputs::arguments, STEPS_ON_MADE_UP_INPUTS);
            if (verdict.kind() == Verdict.Kind.DIFFERENT) {
                return new Verdict(verdict.kind(), verdict.detail() + "; in " + describe(inputs));
            }
            (verdict.kind() == Verdict.Kind.SAME ? agreements : doubts).add(verdict);
        }
        return agreements.isEmpty()
                ? tryAlone(
                        kernel, new Inputs(kernel, signature, Inputs.LAST_RESORT, seeds.nextLong()), doubts.getFirst())
                : agreements.getFirst();
    }

    /** One work-item can show that the code is wrong, but its agreement does not lift the doubt about many. */
    private Verdict tryAlone(Function kernel, Inputs inputs, Verdict doubt) {
        Verdict verdict = compare(kernel, inputs.launch(), inputs::arguments, STEPS_ON_MADE_UP_INPUTS);
        return switch (verdict.kind()) {
            case DIFFERENT -> new Verdict(verdict.kind(), verdict.detail() + "; in " + describe(inputs));
            case SAME -> Verdict.inconclusive(doubt.detail() + "; for one work-item alone, " + verdict.detail());
            case INCONCLUSIVE -> doubt;
        };
    }

    private static String describe(Inputs inputs) {
        StringJoiner values = new StringJoiner(" ", " and the values ", "").setEmptyValue("");
        for (Argument argument : inputs.arguments()) {
            if (argument instanceof Argument.Value value) {
                values.add("bytes:" + HexFormat.of().formatHex(value.bytes().array()));
            }
        }
        return "a grid of " + inputs.launch().grid() + " with groups of "
                + inputs.launch().group() + values;
    }

    /** Checks a kernel on the given inputs, which stay as they are. */
    public Verdict check(Signature kernel, Launch launch, List<Argument> arguments) {
        kernel.checkAllowingDynamicLocal(arguments);
        return compare(
                Objects.requireNonNull(module.function(kernel.name())),
                launch,
                () -> Arguments.copyOf(arguments),
                RunLimits.DEFAULT_STEPS);
    }

    private Verdict compare(Function kernel, Launch launch, Supplier<List<Argument>> inputs, long stepLimit) {
        Signature signature = emulator.kernels().stream()
                .filter(candidate -> candidate.name().equals(kernel.name()))
                .findFirst()
                .orElse(null);
        if (signature == null) {
            return new Verdict(Verdict.Kind.DIFFERENT, "the code object has no such kernel");
        }
        int waveSize = emulator.waveSize(signature);
        IntFunction<Results> reference = variant -> {
            List<Argument> arguments = inputs.get();
            return new Results(
                    arguments,
                    interpreter.run(
                            kernel,
                            launch,
                            arguments,
                            new Run.Settings(limits.withSteps(stepLimit), waveSize, true, variant)));
        };
        Results expected;
        try {
            expected = reference.apply(0);
        } catch (Fault fault) {
            return Verdict.inconclusive(String.valueOf(fault.getMessage()));
        }
        if (!expected.hasDefinedStore()) {
            return Verdict.inconclusive("the kernel stored nothing that is defined");
        }
        Run run = Objects.requireNonNull(expected.run());
        Results actual = new Results(inputs.get(), null);
        try {
            signature.checkAllowingDynamicLocal(actual.arguments());
            emulator.within(limits.withSteps(EXTRA_STEPS + SLOWDOWN * run.steps() / waveSize))
                    .run(signature, launch, actual.arguments());
        } catch (Fault fault) {
            boolean cannotTell = Set.of(Fault.Kind.UNSUPPORTED, Fault.Kind.BAD_LAUNCH, Fault.Kind.BAD_PROGRAM)
                    .contains(fault.kind());
            return new Verdict(
                    cannotTell ? Verdict.Kind.INCONCLUSIVE : Verdict.Kind.DIFFERENT,
                    "the machine code faults: " + fault.getMessage());
        }
        return judge(expected, actual, reference, run.doubt());
    }

    private static Verdict judge(
            Results expected, Results actual, IntFunction<Results> reference, @Nullable String doubt) {
        List<Mismatch> mismatches = new ArrayList<>();
        int words = 0;
        for (int argument = 0; argument < expected.arguments().size(); argument++) {
            for (long offset : LongStream.concat(expected.storedWords(argument), actual.storedWords(argument))
                    .sorted()
                    .distinct()
                    .toArray()) {
                int mask = expected.definedBits(argument, offset);
                words += mask == 0 ? 0 : 1;
                if (((expected.word(argument, offset) ^ actual.word(argument, offset)) & mask) != 0) {
                    mismatches.add(new Mismatch(
                            argument, offset, mask, expected.word(argument, offset), actual.word(argument, offset)));
                }
            }
        }
        int inexact = mismatches.size();
        String obstacle = explain(mismatches, reference);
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
                mismatches.getFirst() + " (" + mismatches.size() + " of " + words + " words differ)");
    }

    /** Removes the mismatches that variants account for. Returns the fault of a variant that could not finish, if any. */
    private static @Nullable String explain(List<Mismatch> mismatches, IntFunction<Results> reference) {
        String obstacle = null;
        for (int variant = 1; variant <= VARIANTS && !mismatches.isEmpty(); variant++) {
            try {
                Results other = reference.apply(variant);
                mismatches.removeIf(mismatch -> mismatch.isExplainedBy(
                        other.word(mismatch.argument(), mismatch.offset()),
                        other.definedBits(mismatch.argument(), mismatch.offset())));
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
