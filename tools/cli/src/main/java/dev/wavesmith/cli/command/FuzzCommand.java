package dev.wavesmith.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Fuzz;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.run.fuzz.RandomKernel;
import dev.wavesmith.run.fuzz.RandomShader;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** {@code wavesmith fuzz}: checks the compiler on random kernels. It exits with 1 if any shows a fault. */
public final class FuzzCommand implements Command {
    private static final int LEVELS = 4;
    private static final int DEFAULT_COUNT = 100;

    /** All of AMD's GPUs get the same kernels. */
    private static final String PRINTED_FOR = "gfx1100";

    private static final Option COUNT =
            Option.value("count", "N", "How many kernels, each with the next seed (default: " + DEFAULT_COUNT + ")");
    private static final Option SIZE = Option.value(
            "size", "N", "About how many statements a kernel has at most (default: " + RandomKernel.DEFAULT_SIZE + ")");
    private static final Option FOLDER = Option.value("output-dir", "DIR", "Keep the kernels that show a fault here");
    private static final Option PRINT = Option.flag("print", "Only print the kernel of the seed");

    private static final Option SHADER =
            Option.flag("print-shader", "Only print a pixel shader of the seed, for 'shade'");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Compile random kernels, at each level in turn unless one is given, and check them",
                "",
                List.of(
                        TargetFlags.GPU,
                        TargetFlags.FEATURES,
                        TargetFlags.LEVEL,
                        CheckFlags.SEED,
                        COUNT,
                        SIZE,
                        FOLDER,
                        PRINT,
                        SHADER,
                        BatchProgress.OPTION),
                List.of(
                        "wavesmith fuzz --target gfx1100 --count 10000 --output-dir faults",
                        "wavesmith fuzz --print --seed 7"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        arguments.requireNoOperands();
        long first = CheckFlags.seed(arguments);
        int size = arguments.integer(SIZE, RandomKernel.DEFAULT_SIZE, 1);
        if (arguments.has(PRINT)) {
            Fuzz fuzz = Fuzz.of(
                    arguments.has(TargetFlags.GPU)
                            ? CheckFlags.compileOptions(arguments)
                            : CompileOptions.forTarget(PRINTED_FOR));
            environment.out().print(new String(fuzz.kernel(first, size).bytes(), UTF_8));
            return 0;
        }
        if (arguments.has(SHADER)) {
            Target target = Target.parse(arguments.require(TargetFlags.GPU), "");
            environment.out().print(RandomShader.generate(first, size, target.has(Feature.ATTRIBUTE_RING)));
            return 0;
        }
        Map<Integer, Fuzz> byLevel = new HashMap<>();
        Map<Finding.Kind, Integer> counts = new EnumMap<>(Finding.Kind.class);
        int kernels = arguments.integer(COUNT, DEFAULT_COUNT, 1);
        BatchProgress progress = new BatchProgress(arguments, environment, kernels);
        for (long seed = first; seed < first + kernels; seed++) {
            int level = arguments.integer(TargetFlags.LEVEL, (int) (seed % LEVELS), 0);
            Finding finding = byLevel.computeIfAbsent(
                            level,
                            _ -> Fuzz.of(CheckFlags.compileOptions(arguments).withOptimizationLevel(level)))
                    .run(seed, size);
            String name = finding.source().name();
            counts.merge(finding.kind(), 1, Integer::sum);
            if (finding.kind() != Finding.Kind.PASSED) {
                progress.erase();
                environment.out().println("seed " + seed + " at -O" + level + ": " + finding);
                environment.out().flush();
            }
            if (finding.kind().isFault() && arguments.has(FOLDER)) {
                environment.createFolder(arguments.require(FOLDER));
                environment.write(
                        arguments.require(FOLDER) + "/" + name, finding.source().bytes());
            }
            progress.finished(name);
        }
        progress.erase();
        StringJoiner summary = new StringJoiner(", ");
        counts.forEach((kind, count) -> summary.add(count + " " + kind.name().toLowerCase(Locale.ROOT)));
        environment.out().println(summary);
        return counts.keySet().stream().anyMatch(Finding.Kind::isFault) ? 1 : 0;
    }
}
