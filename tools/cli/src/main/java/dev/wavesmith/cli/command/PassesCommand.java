package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.PassTable;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code wavesmith passes}: lists the names that {@code -print-after}, {@code -stop-after} and {@code opt} take. */
public final class PassesCommand implements Command {
    private static final Option TARGET =
            Option.value("target", "TARGET", "List what 'compile' runs for this target, in order");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "List the passes of a target, or those that 'opt -passes' takes",
                "",
                List.of(TARGET, TargetFlags.LEVEL),
                List.of("wavesmith passes --target gfx1100", "wavesmith passes"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        arguments.requireNoOperands();
        if (arguments.has(TARGET)) {
            int level = TargetFlags.level(arguments);
            Request request = Backends.request(arguments.require(TARGET), "", level, Request.Output.EXECUTABLE);
            Backends.of(request.triple()).steps(request).forEach(environment.out()::println);
        } else {
            Map<String, Pass> byName = new TreeMap<>();
            for (Backend backend : Backends.all()) {
                Request request = Backends.request(
                        backend.targets().keySet().iterator().next(),
                        "",
                        Request.DEFAULT_LEVEL,
                        Request.Output.EXECUTABLE);
                byName.putAll(new PassTable(backend.model(new IrModule(""), request), OptimizationLevel.O2).byName());
            }
            byName.forEach((name, pass) ->
                    environment.out().println(name.equals(pass.name()) ? name : name + " = " + pass.name()));
        }
        return 0;
    }
}
