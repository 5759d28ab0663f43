package dev.wavesmith.testkit.shell;

import java.util.List;

/**
 * Commands joined by pipes.
 *
 * @param condition when it runs, given the status of the pipeline before it on the line
 */
record ShellPipeline(Condition condition, List<Stage> stages) {
    enum Condition {
        ALWAYS,
        ON_SUCCESS,
        ON_FAILURE;

        boolean holds(int status) {
            return this == ALWAYS || (this == ON_SUCCESS) == (status == 0);
        }
    }

    record Stage(List<String> words, List<Redirection> redirections) {}

    /** A redirection; one that joins two streams has no file. */
    record Redirection(Operator operator, String file) {}

    /** The redirection operators. One that starts with another's spelling comes before it. */
    enum Operator {
        ERROR_TO_OUTPUT("2>&1"),
        OUTPUT_TO_ERROR(">&2", "1>&2"),
        APPEND_ERROR("2>>"),
        WRITE_ERROR("2>"),
        WRITE_BOTH("&>", ">&"),
        APPEND(">>", "1>>"),
        WRITE(">", "1>"),
        READ("<");

        final List<String> spellings;

        Operator(String... spellings) {
            this.spellings = List.of(spellings);
        }

        boolean takesFile() {
            return this != ERROR_TO_OUTPUT && this != OUTPUT_TO_ERROR;
        }
    }
}
