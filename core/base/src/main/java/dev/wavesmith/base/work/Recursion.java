package dev.wavesmith.base.work;

import dev.wavesmith.base.CompileException;
import java.util.function.Supplier;

/** Input within the limits on nesting may still be too deep for a thread with a small stack. */
public final class Recursion {
    public static final String TOO_DEEP = "nested too deeply for this thread's stack; use one of 1 MB or more";

    private Recursion() {}

    /** Runs work on an input of this name, and turns the end of the stack into a diagnostic. */
    public static <T> T guarded(String input, Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError tooDeep) {
            throw new CompileException(input + ": " + TOO_DEEP);
        }
    }
}
