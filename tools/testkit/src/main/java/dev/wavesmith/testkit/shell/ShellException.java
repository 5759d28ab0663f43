package dev.wavesmith.testkit.shell;

/** A command line that the shell cannot read. */
public final class ShellException extends RuntimeException {
    ShellException(String message) {
        super(message);
    }
}
