package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.InstalledDevices;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Syntax;
import java.util.List;

/** {@code wavesmith devices}: lists what {@code run} can run kernels on. */
public final class DevicesCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax("List the devices that kernels can run on", "", List.of(), List.of("wavesmith devices"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        arguments.requireNoOperands();
        InstalledDevices.describe().forEach(environment.out()::println);
        return 0;
    }
}
