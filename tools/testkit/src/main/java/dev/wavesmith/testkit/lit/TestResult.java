package dev.wavesmith.testkit.lit;

import java.nio.file.Path;

/**
 * How one test file ended.
 *
 * @param details the failing command with its output, or the reason for skipping
 */
public record TestResult(Path file, Status status, String details) {
    /** Lit's outcomes, by lit's names. */
    public enum Status {
        PASS("passed", false),
        UNSUPPORTED("unsupported", false),
        XFAIL("failed as expected", false),
        XPASS("passed unexpectedly", true),
        FAIL("failed", true),
        UNRESOLVED("could not be read", true),
        TIMEOUT("timed out", true);

        private final String description;
        private final boolean failure;

        Status(String description, boolean failure) {
            this.description = description;
            this.failure = failure;
        }

        public String description() {
            return description;
        }

        public boolean isFailure() {
            return failure;
        }
    }
}
