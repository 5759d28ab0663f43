package dev.wavesmith.cli.options;

/** A command line that its command does not accept. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
