package dev.wavesmith.amdgpu.isa.syntax;

import java.util.function.Supplier;

/** A line of assembly that cannot be read. The message is meant for the user. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;
    private final transient Supplier<String> message;

    /** Without a stack trace, because the parser tries one reading after another. */
    public SyntaxException(int position, String message) {
        this(position, () -> message);
    }

    /** For a message that is costly to make. Of all the errors in a file, only the first is shown. */
    public SyntaxException(int position, Supplier<String> message) {
        super(null, null, false, false);
        this.position = position;
        this.message = message;
    }

    /** The index in the line of the character at fault. */
    public int position() {
        return position;
    }

    @Override
    public String getMessage() {
        return message.get();
    }
}
