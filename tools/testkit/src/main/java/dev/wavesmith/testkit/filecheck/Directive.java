package dev.wavesmith.testkit.filecheck;

/**
 * One line of a check file.
 *
 * @param name the prefix and suffix, such as {@code GFX9-NEXT}
 * @param count how many times in a row the pattern must match
 */
record Directive(Kind kind, String name, int count, CheckPattern pattern, CheckPlace place) {
    enum Kind {
        PLAIN,
        NEXT,
        SAME,
        EMPTY,
        NOT,
        DAG,
        LABEL;

        /** Tells whether the directive matches after the one before it, and so moves the scan on. */
        boolean isOrdered() {
            return this != NOT && this != DAG;
        }

        boolean needsPreviousMatch() {
            return this == NEXT || this == SAME || this == EMPTY;
        }
    }

    String error(String message) {
        return place.error(name + ": " + message);
    }
}
