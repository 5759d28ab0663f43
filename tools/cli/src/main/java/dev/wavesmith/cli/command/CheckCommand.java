package dev.wavesmith.cli.command;

import dev.wavesmith.api.Check;
import dev.wavesmith.api.CheckResult;
import dev.wavesmith.api.Ir;
import dev.wavesmith.api.KernelLaunch;
import dev.wavesmith.api.RunException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.launch.LaunchArguments;
import dev.wavesmith.cli.launch.LaunchOptions;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** {@code wavesmith check}: exits with 0 if every kernel passed, 1 on a difference or an error, and else with 2. */
public final class CheckCommand implements Command {
    static final int INCONCLUSIVE_STATUS = 2;
    private static final Option CODE = Option.value("code", "FILE", "Check this code object instead of compiling");
    private static final Option KERNEL = Option.value("kernel", "NAME", "Check only this kernel");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Compile for a GPU, run the code and the IR on the same inputs, and compare",
                "FILE [ARGUMENT...]",
                List.of(
                        TargetFlags.GPU,
                        TargetFlags.FEATURES,
                        TargetFlags.LEVEL,
                        TargetFlags.LINK,
                        CODE,
                        CheckFlags.SEED,
                        KERNEL,
                        LaunchOptions.GLOBAL,
                        LaunchOptions.LOCAL,
                        LaunchOptions.OFFSET),
                List.of(
                        "wavesmith check examples/saxpy.ll --target gfx1100",
                        "wavesmith check blur.ll --code blur.hsaco --kernel blur",
                        "wavesmith check examples/saxpy.ll --target gfx900 --global 4 i32:4 f32:2 'f32[]:1,2,3,4' 'f32[4]'"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        if (arguments.operands().isEmpty()) {
            throw new UsageException("missing an input file");
        }
        SourceFile source = environment.source(arguments.operands().getFirst());
        Set<CheckResult.Outcome> outcomes = EnumSet.noneOf(CheckResult.Outcome.class);
        try {
            Check check = open(source, arguments, environment);
            List<String> kernels = arguments.has(KERNEL) ? List.of(arguments.require(KERNEL)) : check.kernels();
            if (kernels.isEmpty()) {
                throw new UsageException("the file has no kernel");
            }
            boolean isGiven = arguments.operands().size() > 1
                    || arguments.has(LaunchOptions.GLOBAL)
                    || arguments.has(LaunchOptions.LOCAL)
                    || arguments.has(LaunchOptions.OFFSET);
            if (isGiven && kernels.size() > 1) {
                throw new UsageException("choose a kernel with " + KERNEL + ": " + String.join(", ", kernels));
            }
            for (String kernel : kernels) {
                CheckResult result = isGiven
                        ? check.run(launch(kernel, arguments, environment))
                        : check.run(kernel, CheckFlags.seed(arguments));
                environment.out().println(result);
                outcomes.add(result.outcome());
            }
        } catch (RunException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
        if (outcomes.contains(CheckResult.Outcome.DIFFERENT)) {
            return 1;
        }
        return outcomes.contains(CheckResult.Outcome.INCONCLUSIVE) ? INCONCLUSIVE_STATUS : 0;
    }

    private static Check open(SourceFile source, CommandArguments arguments, Environment environment) {
        List<SourceFile> libraries = TargetFlags.libraries(arguments, environment);
        if (arguments.has(CODE)) {
            SourceFile whole = libraries.isEmpty() ? source : Ir.print(Ir.link(List.of(source), libraries));
            return Check.of(whole, environment.read(arguments.require(CODE)));
        }
        Check check = Check.of(source, CheckFlags.compileOptions(arguments).withLibraries(libraries));
        TargetFlags.warn("wavesmith check", arguments, environment);
        return check;
    }

    private static KernelLaunch launch(String kernel, CommandArguments arguments, Environment environment) {
        List<String> words =
                arguments.operands().subList(1, arguments.operands().size());
        return LaunchOptions.launch(kernel, arguments).withArguments(new LaunchArguments(words, environment).values());
    }
}
