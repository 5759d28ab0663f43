package dev.wavesmith.isa.syntax;

/** A line of assembly that cannot be read. The message is meant for the user. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;

    /** Without a stack trace, because the parser tries one reading after another. */
    public SyntaxException(int position, String message) {
        super(message, null, false, false);
        this.position = position;
    }

    /** The index in the line of the character at fault. */
    public int position() {
        return position;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
