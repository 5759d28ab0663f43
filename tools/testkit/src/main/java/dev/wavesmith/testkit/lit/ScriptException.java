package dev.wavesmith.testkit.lit;

/** A line of a test file that cannot be understood. */
final class ScriptException extends RuntimeException {
    ScriptException(String message) {
        super(message);
    }
}
