package dev.wavesmith.cli.command;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.Arguments;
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
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code opt}: reads IR, runs passes over it, and prints it. */
public final class OptCommand implements Command {
    private static final Option NO_OUTPUT = Option.flag("disable-output", "Write nothing");
    private static final Option TRIPLE = Option.value("mtriple", "TRIPLE", "Override the target of the input");
    private static final Option PASSES = Option.list(
                    "passes", "PASS", "Run these passes in order; see 'wavesmith passes'")
            .alias("p");
    private static final Option LEVEL = Option.joined(
                    "O", "LEVEL", "Above 0, run the whole optimizer before those passes")
            .oneOf("0", "1", "2", "3");

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(NO_OUTPUT, TRIPLE, PASSES, LEVEL));
        options.addAll(0, IrOutput.OPTIONS);
        options.addAll(PassFlags.OPTIONS);
        return new Syntax(
                "Verify, transform and print LLVM IR",
                "[FILE]",
                options,
                List.of("opt -S -O2 kernel.bc", "opt -S -passes=promote-allocas,combine kernel.ll"));
    }

    @Override
    public int run(Arguments arguments, Environment environment) {
        List<Pass> passes = passes(arguments.all(PASSES));
        if (!arguments.get(LEVEL, "0").equals("0")) {
            passes.addAll(0, Optimizer.pipeline(TargetModel.GENERIC));
        }
        PassOptions options = PassFlags.parse(arguments);
        options.requireKnown(passes.stream().map(Pass::name).toList());
        IrReader reader = new IrReader(environment.source(arguments.input()));
        if (arguments.has(TRIPLE)) {
            reader.forTarget(new Triple(arguments.require(TRIPLE)));
        }
        IrModule module = reader.read();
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

    private static List<Pass> passes(List<String> names) {
        Map<String, Pass> byName = new TreeMap<>(new PassTable().byName());
        byName.put("verify", ModulePass.of("verify", Verifier::verify));
        List<Pass> passes = new ArrayList<>();
        for (String name : names) {
            Pass pass = byName.get(name);
            if (pass == null) {
                throw new UsageException("unknown pass '" + name + "'" + Spelling.suggestion(name, byName.keySet()));
            }
            passes.add(pass);
        }
        return passes;
    }
}
