package dev.wavesmith.binary;

/** Bytes do not follow their format. The message says what is wrong; the caller adds the file's name. */
public final class MalformedBinaryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedBinaryException(String message) {
        super(message);
    }
}
