package dev.wavesmith.cli;

import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Syntax;

/**
 * A subcommand of {@code wavesmith}, or a tool with one of LLVM's names.
 *
 * <p>Many commands run at once in one process, so a command reaches files and streams only through its {@link
 * Environment} and never exits. It reports a failure by throwing a {@code CompileException} (the input is at fault) or
 * a {@link CommandException} (the command line or a file is).
 */
public interface Command {
    /** Returns what the command accepts, which is also its help text. */
    Syntax syntax();

    /** Does the work and returns the exit status. */
    int run(CommandArguments arguments, Environment environment);

    /** Returns the exit status that stands for a thrown failure. */
    default int failureStatus() {
        return 1;
    }
}
