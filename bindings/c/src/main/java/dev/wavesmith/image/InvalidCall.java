package dev.wavesmith.image;

import java.util.function.Supplier;

/** The caller broke a rule of {@code wavesmith.h}. */
final class InvalidCall extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidCall(String message) {
        super(message);
    }

    static void unless(boolean isValid, String message) {
        if (!isValid) {
            throw new InvalidCall(message);
        }
    }

    /** Hands the caller's values to a method of the Java API that checks them. */
    static <T> T ifRefused(Supplier<T> use) {
        try {
            return use.get();
        } catch (IllegalArgumentException refusal) {
            throw new InvalidCall(String.valueOf(refusal.getMessage()));
        }
    }
}
