package dev.wavesmith.cli.command;

import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.cli.options.Arguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.UsageException;

/** The flags that {@code check}, {@code fuzz} and {@code reduce} share. */
final class CheckFlags {
    static final Option TARGET = Option.value("target", "GPU", "The AMD GPU to compile for, such as gfx1100");
    static final Option FEATURES = Option.list("features", "FEATURE", "Modes, such as +wavefrontsize64");
    static final Option SEED = Option.value("seed", "N", "Where the random numbers start (default: 0)");

    private CheckFlags() {}

    static CompileOptions compileOptions(Arguments arguments, int defaultLevel) {
        String target = arguments.require(TARGET);
        if (target.startsWith("spir") || target.equals("vulkan")) {
            throw new UsageException("only code for an AMD GPU can be checked, not " + target);
        }
        return CompileOptions.forTarget(target)
                .withFeatures(String.join(",", arguments.all(FEATURES)))
                .withOptimizationLevel(arguments.integer(CompileJobs.LEVEL, defaultLevel, 0));
    }

    static long seed(Arguments arguments) {
        return arguments.integer(SEED, 0, 0);
    }
}
