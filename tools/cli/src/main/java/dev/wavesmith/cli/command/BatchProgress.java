package dev.wavesmith.cli.command;

import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.Terminal;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import java.io.PrintStream;

/** Counts finished items on standard error: on a terminal in one line that goes away, and on request in a line each. */
final class BatchProgress {
    static final Option OPTION =
            Option.flag("progress", "Print a line for each finished item, even without a terminal");

    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream err;
    private final int total;
    private final boolean logs;
    private final boolean overwrites;
    private int done;

    BatchProgress(CommandArguments arguments, Environment environment, int total) {
        this.err = environment.err();
        this.total = total;
        logs = arguments.has(OPTION);
        overwrites = arguments.find(OPTION) == null && total > 1 && environment.terminal() != Terminal.NONE;
    }

    synchronized void finished(String item) {
        done++;
        if (logs) {
            err.println("[" + done + "/" + total + "] " + item);
        } else if (overwrites) {
            // The name is left out, since a line that wraps cannot be written over.
            err.print(ERASE_LINE + "[" + done + "/" + total + "]");
            err.flush();
        }
    }

    /** Makes room for other output. */
    synchronized void erase() {
        if (overwrites) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
