package dev.wavesmith.cli;

/** A failure that has no place in the input, such as a file that cannot be opened. Shown as {@code tool: error: …}. */
public final class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }
}
