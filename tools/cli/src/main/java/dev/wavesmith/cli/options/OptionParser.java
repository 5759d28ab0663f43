package dev.wavesmith.cli.options;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.cli.options.CommandArguments.Occurrence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads a command line as LLVM's tools do. Options and operands mix freely; {@code --} ends the options. */
public final class OptionParser {
    private final Map<String, Option> options = new LinkedHashMap<>();
    private final Syntax syntax;
    private final Deque<String> words;
    private final List<Occurrence> occurrences = new ArrayList<>();
    private final List<String> operands = new ArrayList<>();

    private OptionParser(Syntax syntax, List<String> words) {
        for (Option option : syntax.allOptions()) {
            for (String name : option.form() == Option.Form.INERT ? List.<String>of() : option.names()) {
                options.putIfAbsent(name, option);
            }
        }
        this.syntax = syntax;
        this.words = new ArrayDeque<>(words);
    }

    /**
     * Parses a command line.
     *
     * @param files gives the text of a response file, from its name
     * @throws UsageException if the syntax does not allow the words
     */
    public static CommandArguments parse(Syntax syntax, List<String> words, UnaryOperator<String> files) {
        return new OptionParser(syntax, ResponseFiles.expand(words, files)).parse();
    }

    private CommandArguments parse() {
        while (!words.isEmpty()) {
            String word = words.removeFirst();
            if (word.equals("--")) {
                operands.addAll(words);
                words.clear();
            } else if (word.startsWith("-") && word.length() > 1) {
                parseOption(word);
            } else {
                operands.add(word);
            }
        }
        return new CommandArguments(List.copyOf(occurrences), List.copyOf(operands));
    }

    private void parseOption(String word) {
        String dashes = word.startsWith("--") ? "--" : "-";
        String body = word.substring(dashes.length());
        int equals = body.indexOf('=');
        String name = equals < 0 ? body : body.substring(0, equals);
        Option option = options.get(name);
        if (option == null) {
            if (syntax.options().stream().noneMatch(inert -> inert.matchesInertly(name))) {
                parseJoined(dashes, name, body);
            }
        } else if (equals >= 0) {
            accept(option, body.substring(equals + 1));
        } else if (option.form() == Option.Form.FLAG) {
            accept(option, "true");
        } else if (words.isEmpty()) {
            throw new UsageException(word + " needs a value: " + option.placeholder());
        } else {
            accept(option, words.removeFirst());
        }
    }

    private void parseJoined(String dashes, String name, String body) {
        for (Option option : options.values()) {
            if (option.form() == Option.Form.JOINED && body.startsWith(option.name())) {
                accept(option, body.substring(option.name().length()));
                return;
            }
        }
        String advice = Spelling.nearest(name, options.keySet())
                .map(nearest -> "; did you mean '" + dashes + nearest + "'?")
                .orElse("; try --help");
        throw new UsageException("unknown option '" + dashes + name + "'" + advice);
    }

    private void accept(Option option, String text) {
        switch (option.form()) {
            case FLAG -> add(option, truthValue(option, text));
            case VALUE, JOINED, INERT -> add(option, text);
            case LIST -> {
                for (String value : text.split(",")) {
                    if (!value.isEmpty()) {
                        add(option, value);
                    }
                }
            }
        }
    }

    private static String truthValue(Option option, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> "true";
            case "false", "0" -> "false";
            default -> throw new UsageException(option + " takes true or false, not '" + text + "'");
        };
    }

    private void add(Option option, String value) {
        List<String> choices = option.choices();
        if (!choices.isEmpty() && !choices.contains(value)) {
            throw new UsageException(
                    "unknown value '" + value + "' for " + option + "; choose from " + String.join(", ", choices));
        }
        occurrences.add(new Occurrence(option, value));
    }
}
