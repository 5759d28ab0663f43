package dev.wavesmith.cli.command;

import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.UsageException;

/** The flags that {@code check}, {@code fuzz} and {@code reduce} share. */
final class CheckFlags {
    static final Option SEED = Option.value("seed", "N", "Where the random numbers start (default: 0)");

    private CheckFlags() {}

    static CompileOptions compileOptions(CommandArguments arguments) {
        String target = arguments.require(TargetFlags.GPU);
        if (target.startsWith("spir") || target.equals("vulkan")) {
            throw new UsageException("only code for an AMD or Intel GPU can be checked, not " + target);
        }
        return TargetFlags.compileOptions(arguments);
    }

    static long seed(CommandArguments arguments) {
        return arguments.integer(SEED, 0, 0);
    }
}
