package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Syntax;
import java.util.List;

/** {@code wavesmith targets}: lists what {@code --target} takes. */
public final class TargetsCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "List the targets that kernels can be compiled for", "", List.of(), List.of("wavesmith targets"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        arguments.requireNoOperands();
        Backends.targets().forEach((name, summary) -> environment.out().print(Syntax.row(name, summary)));
        return 0;
    }
}
