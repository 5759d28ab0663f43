package dev.wavesmith.testkit.filecheck;

import java.util.List;
import java.util.Set;

/**
 * FileCheck's command line.
 *
 * @param checkPrefixes empty for {@code CHECK}
 * @param commentPrefixes empty for {@code COM} and {@code RUN}
 * @param implicitNots patterns that may match nowhere between the positive directives
 * @param definitions {@code NAME=TEXT} or {@code #FORMAT,NAME=EXPRESSION}
 */
public record Settings(
        List<String> checkPrefixes,
        List<String> commentPrefixes,
        List<String> implicitNots,
        List<String> definitions,
        Set<Switch> switches) {
    public static final Settings DEFAULT = new Settings(List.of(), List.of(), List.of(), List.of(), Set.of());

    /** A flag that changes the verdict. */
    public enum Switch {
        STRICT_WHITESPACE,
        MATCH_FULL_LINES,
        IGNORE_CASE,
        ENABLE_VAR_SCOPE,
        ALLOW_EMPTY,
        ALLOW_UNUSED_PREFIXES,
        ALLOW_DAG_OVERLAP
    }

    boolean has(Switch wanted) {
        return switches.contains(wanted);
    }

    /** Tells whether the blanks around a pattern belong to it. */
    boolean keepsMargins() {
        return has(Switch.STRICT_WHITESPACE) && has(Switch.MATCH_FULL_LINES);
    }
}
