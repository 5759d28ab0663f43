package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.PassOptions;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.SizeCheck;
import dev.wavesmith.ir.verify.Verifier;
import dev.wavesmith.optimizer.Optimizer;
import dev.wavesmith.optimizer.PassTable;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code opt}: reads IR, runs passes over it, and prints it. */
public final class OptCommand implements Command {
    private static final Option NO_OUTPUT = Option.flag("disable-output", "Write nothing");
    private static final Option TRIPLE = Option.value("mtriple", "TRIPLE", "Override the target of the input");
    private static final Option PROCESSOR =
            Option.value("mcpu", "GPU", "The GPU to optimize for (default: the input's)");
    private static final Option FEATURES = Option.list("mattr", "FEATURE", "Modes, such as +wavefrontsize64");
    private static final Option PASSES = Option.list(
                    "passes", "PASS", "Run these in order: default<O1> to default<O3>, or see 'wavesmith passes'")
            .alias("p");
    private static final Option LEVEL = Option.joined(
                    "O", "LEVEL", "Above 0, run the whole optimizer before those passes")
            .oneOf("0", "1", "2", "3", "s", "z");
    /** LLVM's pipelines say at which scope a pass runs, which here follows from the pass. */
    private static final Pattern SCOPES = Pattern.compile("(module|cgscc|function|loop|loop-mssa)\\(|\\)");

    private static final Pattern WHOLE_PIPELINE = Pattern.compile("default<O([0-3sz])>");

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(NO_OUTPUT, TRIPLE, PROCESSOR, FEATURES, PASSES, LEVEL));
        options.addAll(0, IrOutput.OPTIONS);
        options.addAll(InertFlags.OPTIONS);
        options.addAll(PassFlags.OPTIONS);
        return new Syntax(
                "Verify, transform and print LLVM IR",
                "[FILE]",
                options,
                List.of("opt -S -O2 kernel.bc", "opt -S -passes=promote-allocas,combine kernel.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        PassOptions options = PassFlags.parse(arguments);
        IrReader reader = new IrReader(environment.source(arguments.input()));
        if (arguments.has(TRIPLE)) {
            reader.forTarget(new Triple(arguments.require(TRIPLE)));
        }
        IrModule module = reader.read();
        List<Pass> passes = passes(arguments, module);
        options.requireKnown(passes.stream().map(Pass::name).toList());
        if (!passes.isEmpty()) {
            SizeCheck.check(module);
        }
        PassRunner runner = new PassRunner(options, environment.err());
        runner.run(passes, module);
        runner.reportTimes();
        if (!passes.isEmpty()) {
            Verifier.verify(module);
        }
        if (!arguments.has(NO_OUTPUT)) {
            IrOutput.write(module, arguments, environment);
        }
        return 0;
    }

    private static List<Pass> passes(CommandArguments arguments, IrModule module) {
        String level = arguments.get(LEVEL, "0");
        if (level.equals("0") && !arguments.has(PASSES)) {
            return List.of();
        }
        TargetModel target =
                Backends.model(module, arguments.get(PROCESSOR, ""), String.join(",", arguments.all(FEATURES)));
        Map<String, Pass> byName = new TreeMap<>(
                new PassTable(target, level.equals("3") ? OptimizationLevel.O3 : OptimizationLevel.O2).byName());
        byName.put("verify", ModulePass.of("verify", Verifier::verify));
        List<Pass> passes = new ArrayList<>(pipeline(level, target));
        for (String written : arguments.all(PASSES)) {
            String name = SCOPES.matcher(written).replaceAll("");
            Matcher whole = WHOLE_PIPELINE.matcher(name);
            if (whole.matches()) {
                passes.addAll(pipeline(whole.group(1), target));
            } else if (byName.get(name) instanceof Pass pass) {
                passes.add(pass);
            } else {
                throw new UsageException("unknown pass '" + name + "'" + Spelling.suggestion(name, byName.keySet()));
            }
        }
        return passes;
    }

    /** The levels that ask for small code get the one that adds least. */
    private static List<Pass> pipeline(String level, TargetModel target) {
        return switch (level) {
            case "0" -> List.of();
            case "s", "z" -> Optimizer.pipeline(target, OptimizationLevel.O1);
            default -> Optimizer.pipeline(target, OptimizationLevel.of(Integer.parseInt(level)));
        };
    }
}
