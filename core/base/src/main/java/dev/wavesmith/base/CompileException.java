package dev.wavesmith.base;

import org.jspecify.annotations.Nullable;

/** The input cannot be compiled. This is the user's to fix, so tools print the diagnostic and no stack trace. */
public final class CompileException extends WavesmithException {
    private static final long serialVersionUID = 1L;

    private final transient Diagnostic diagnostic;

    public CompileException(Diagnostic diagnostic) {
        this.diagnostic = diagnostic;
    }

    public CompileException(@Nullable SourcePosition position, String message) {
        this(Diagnostic.error(position, message));
    }

    /** An error about no particular place, such as an unknown GPU. */
    public CompileException(String message) {
        this(null, message);
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }

    /** The diagnostic as the user should see it. */
    @Override
    public String getMessage() {
        return diagnostic.render();
    }
}
