package dev.wavesmith.isa;

/** A GPU name or a feature string that describes no target. The message is meant for the user. */
public final class TargetException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TargetException(String message) {
        super(message);
    }
}
