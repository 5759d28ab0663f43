package dev.wavesmith.cli.launch;

import dev.wavesmith.api.KernelLaunch;
import dev.wavesmith.api.RunOptions;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.run.device.RunLimits;

/** The options that shape a launch and limit its run. */
public final class LaunchOptions {
    public static final Option KERNEL = Option.value("kernel", "NAME", "The kernel; not needed if there is only one");
    public static final Option GLOBAL = Option.value("global", "X[,Y[,Z]]", "The number of work-items");
    public static final Option LOCAL =
            Option.value("local", "X[,Y[,Z]]", "The size of a work-group (default: one that divides the grid)");
    public static final Option OFFSET = Option.value("offset", "X[,Y[,Z]]", "The global id of the first work-item");
    public static final Option STEP_LIMIT = Option.value(
            "step-limit", "N", "Stop a wave after N instructions (default: " + RunLimits.DEFAULT_STEPS + ")");
    public static final Option THREADS =
            Option.value("threads", "N", "Run N work-groups at once (default: one a core)");

    private LaunchOptions() {}

    /** The launch of a kernel over the sizes given, without its arguments. */
    public static KernelLaunch launch(String kernel, CommandArguments arguments) {
        KernelLaunch launch = KernelLaunch.of(kernel, sizes(arguments, GLOBAL, 1));
        if (arguments.has(LOCAL)) {
            launch = launch.withLocalSize(sizes(arguments, LOCAL, 1));
        }
        return arguments.has(OFFSET) ? launch.withOffset(sizes(arguments, OFFSET, 0)) : launch;
    }

    public static RunOptions limits(CommandArguments arguments) {
        RunOptions options = RunOptions.defaults();
        if (arguments.has(STEP_LIMIT)) {
            options = options.withStepLimit(number(STEP_LIMIT, arguments.require(STEP_LIMIT), 1, Long.MAX_VALUE));
        }
        return arguments.has(THREADS) ? options.withThreads(arguments.integer(THREADS, 1, 1)) : options;
    }

    private static int[] sizes(CommandArguments arguments, Option option, int minimum) {
        String[] parts = arguments.require(option).split(",", -1);
        if (parts.length > 3) {
            throw new UsageException(option + " takes at most three numbers");
        }
        int[] sizes = new int[parts.length];
        for (int axis = 0; axis < parts.length; axis++) {
            sizes[axis] = (int) number(option, parts[axis], minimum, Integer.MAX_VALUE);
        }
        return sizes;
    }

    private static long number(Option option, String text, long minimum, long maximum) {
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException _) {
            value = minimum - 1;
        }
        if (value < minimum || value > maximum) {
            throw new UsageException(
                    option + " takes numbers from " + minimum + " to " + maximum + ", not '" + text + "'");
        }
        return value;
    }
}
