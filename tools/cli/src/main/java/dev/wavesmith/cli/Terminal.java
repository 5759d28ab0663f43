package dev.wavesmith.cli;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What standard error is connected to. Only a terminal gets colour, or a line that is written over. */
public enum Terminal {
    NONE,
    PLAIN,
    COLOUR;

    /** Java cannot tell whether standard error is a terminal, so the launcher says so with this system property. */
    static final String PROPERTY = "wavesmith.terminal";

    private static final String BOLD = "\033[1m";
    private static final String RED = "\033[31m";
    private static final String MAGENTA = "\033[35m";
    private static final String RESET = "\033[0m";

    /** Follows the conventions of {@code TERM=dumb} and {@code NO_COLOR}. */
    static Terminal of(boolean isTerminal, Map<String, String> variables) {
        if (!isTerminal || variables.getOrDefault("TERM", "dumb").equals("dumb")) {
            return NONE;
        }
        return variables.getOrDefault("NO_COLOR", "").isEmpty() ? COLOUR : PLAIN;
    }

    /** Makes the place and the severity at the start of a message stand out. */
    String highlight(String message) {
        if (this != COLOUR) {
            return message;
        }
        Matcher head =
                Pattern.compile("(.*?)\\b((?:internal )?error:|warning:)").matcher(message);
        if (!head.lookingAt()) {
            return message;
        }
        String colour = head.group(2).startsWith("warning") ? MAGENTA : RED;
        return BOLD + head.group(1) + colour + head.group(2) + RESET + message.substring(head.end());
    }
}
