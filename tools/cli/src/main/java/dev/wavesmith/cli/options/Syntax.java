package dev.wavesmith.cli.options;

import java.util.ArrayList;
import java.util.List;

/**
 * What a command accepts.
 *
 * @param summary one line on what the command does
 * @param operands the words that are not options, as the usage line shows them
 * @param examples whole command lines
 */
public record Syntax(String summary, String operands, List<Option> options, List<String> examples) {
    /** Accepted by every command. */
    public static final Option HELP = Option.flag("help", "Show this text").alias("h");

    /** Accepted by every command. */
    public static final Option VERSION = Option.flag("version", "Show the version");

    private static final int HELP_COLUMN = 32;

    /** Returns the command's own options, then those that every command has. */
    List<Option> allOptions() {
        List<Option> all = new ArrayList<>(options);
        all.add(HELP);
        all.add(VERSION);
        return all;
    }

    /** Returns the help text of the command, which the user calls by the given words. */
    public String help(String command) {
        StringBuilder text = new StringBuilder(summary);
        text.append("\n\nUsage: ").append((command + " [OPTION...] " + operands).strip());
        text.append("\n\nOptions:\n");
        for (Option option : allOptions()) {
            String choices = option.choices().isEmpty() ? "" : " (" + String.join(", ", option.choices()) + ")";
            text.append(row(spelling(option), option.help() + choices));
        }
        text.append(row("@FILE", "Read more arguments from a file"));
        if (!examples.isEmpty()) {
            text.append("\nExamples:\n").append(String.join("\n", examples).indent(2));
        }
        return text.toString();
    }

    /** Lays out a term and its explanation in the two columns of a help text. */
    public static String row(String term, String explanation) {
        String left = "  " + term;
        String gap = left.length() < HELP_COLUMN - 1
                ? " ".repeat(HELP_COLUMN - left.length())
                : "\n" + " ".repeat(HELP_COLUMN);
        return left + gap + explanation + "\n";
    }

    private static String spelling(Option option) {
        String names = String.join(
                ", ", option.names().stream().map(Option::withDashes).toList());
        return switch (option.form()) {
            case FLAG -> names;
            case INERT -> "--global-isel, --misched, ...";
            case VALUE -> names + (option.names().getLast().length() == 1 ? " " : "=") + option.placeholder();
            case LIST -> names + "=" + option.placeholder() + ",...";
            case JOINED -> names + "<" + option.placeholder() + ">";
        };
    }
}
