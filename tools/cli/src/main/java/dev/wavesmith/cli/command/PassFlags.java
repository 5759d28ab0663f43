package dev.wavesmith.cli.command;

import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.ir.pass.PassOptions;
import java.util.List;
import java.util.Set;

/** The debugging flags that every command with a pipeline takes. */
final class PassFlags {
    private static final Option PRINT_AFTER = Option.list("print-after", "PASS", "Print the code after these passes");
    private static final Option PRINT_AFTER_ALL = Option.flag("print-after-all", "Print the code after every pass");
    private static final Option STOP_AFTER = Option.value("stop-after", "PASS", "Stop after this pass");
    private static final Option VERIFY_EACH = Option.flag("verify-each", "Verify the code after every pass");
    private static final Option TIME_PASSES = Option.flag("time-passes", "Print how long each pass took");

    static final List<Option> OPTIONS = List.of(PRINT_AFTER, PRINT_AFTER_ALL, STOP_AFTER, VERIFY_EACH, TIME_PASSES);

    private PassFlags() {}

    static PassOptions parse(CommandArguments arguments) {
        return new PassOptions(
                Set.copyOf(arguments.all(PRINT_AFTER)),
                arguments.has(PRINT_AFTER_ALL),
                arguments.find(STOP_AFTER),
                arguments.has(VERIFY_EACH),
                arguments.has(TIME_PASSES));
    }
}
