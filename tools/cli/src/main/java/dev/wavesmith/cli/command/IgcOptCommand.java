package dev.wavesmith.cli.command;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.passes.IgcPass;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.PassOptions;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.Dialect;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.Verifier;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code igc_opt}: runs Intel's OpenCL lowering passes in the order of their flags. */
public final class IgcOptCommand implements Command {
    private static final Option OUTPUT = Option.value("o", "FILE", "Where to write (default: standard output)");
    private static final Option TEXT = Option.flag("S", "Write text, as is done anyway");
    private static final Option NO_OUTPUT = Option.flag("disable-output", "Write nothing");
    private static final Option TYPED = Option.flag("typed-pointers", "Keep typed pointers, as is the default");
    private static final Option OPAQUE = Option.flag("opaque-pointers", "Read typed pointers as ptr");
    private static final Option PLATFORM =
            Option.joined("platform", "NAME", "The GPU: " + String.join(", ", platforms()));
    private static final Option DEBUGIFY =
            Option.flag("enable-debugify", "Start with --debugify, end with --check-debugify");
    private static final Option SIMPLIFY = Option.flag("instsimplify", "Fold constants and trivial instructions");

    private final Map<Option, IgcPass> passOptions = new LinkedHashMap<>();

    public IgcOptCommand() {
        for (IgcPass pass : IgcPass.values()) {
            passOptions.put(Option.flag(pass.flag(), pass.summary()), pass);
        }
    }

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(OUTPUT, TEXT, NO_OUTPUT, TYPED, OPAQUE, PLATFORM, DEBUGIFY));
        options.addAll(passOptions.keySet());
        options.add(SIMPLIFY);
        options.addAll(PassFlags.OPTIONS);
        return new Syntax(
                "Lower OpenCL builtins as Intel's graphics compiler does",
                "[FILE]",
                options,
                List.of("igc_opt --platformdg2 --igc-resource-allocator --igc-conv-ocl-to-common -S kernel.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        IgcPlatform platform = platform(arguments);
        IrModule module = new IrReader(environment.source(arguments.input()))
                .inDialect(arguments.has(OPAQUE) ? Dialect.CURRENT : Dialect.LEGACY)
                .read();
        IgcCompilation compilation = new IgcCompilation(module, platform, environment.err()::println);
        List<Pass> passes = passes(arguments, compilation);
        PassOptions options = PassFlags.parse(arguments);
        options.requireKnown(passes.stream().map(Pass::name).toList());
        PassRunner runner = new PassRunner(options, environment.err());
        runner.run(passes, module);
        runner.reportTimes();
        Verifier.verify(module);
        // Intel's tests read these after the module on standard output, and expect success.
        String output = arguments.get(OUTPUT, Environment.STANDARD_STREAM);
        boolean writes = !arguments.has(NO_OUTPUT);
        boolean succeeds = compilation.violations().isEmpty() || (writes && output.equals(Environment.STANDARD_STREAM));
        if (writes && succeeds) {
            environment.write(output, IrPrinter.print(module, Dialect.LEGACY));
        }
        compilation.violations().forEach(violation -> environment.report(violation.render()));
        return succeeds ? 0 : 1;
    }

    private List<Pass> passes(CommandArguments arguments, IgcCompilation compilation) {
        List<Pass> passes = new ArrayList<>();
        for (CommandArguments.Occurrence occurrence : arguments.occurrences()) {
            IgcPass pass = passOptions.get(occurrence.option());
            if (pass != null && arguments.has(occurrence.option())) {
                passes.add(pass.in(compilation));
            } else if (occurrence.option() == SIMPLIFY && arguments.has(SIMPLIFY)) {
                passes.add(new InstructionSimplify());
            }
        }
        if (arguments.has(DEBUGIFY)) {
            passes.addFirst(IgcPass.DEBUGIFY.in(compilation));
            passes.addLast(IgcPass.CHECK_DEBUGIFY.in(compilation));
        }
        return passes;
    }

    private static IgcPlatform platform(CommandArguments arguments) {
        String name = arguments.get(PLATFORM, IgcPlatform.GENERIC.name()).toLowerCase(Locale.ROOT);
        int index = platforms().indexOf(name);
        if (index < 0) {
            throw new UsageException("unknown platform '" + name + "'" + Spelling.suggestion(name, platforms()));
        }
        return IgcPlatform.values()[index];
    }

    private static List<String> platforms() {
        return Arrays.stream(IgcPlatform.values())
                .map(platform -> platform.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
