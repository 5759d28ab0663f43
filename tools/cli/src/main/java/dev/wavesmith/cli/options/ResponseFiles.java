package dev.wavesmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces each {@code @FILE} on a command line by the words in that file, quoted as in GNU's tools. */
final class ResponseFiles {
    /** Ends a file that names itself. */
    private static final int MAX_DEPTH = 16;

    private static final char UNQUOTED = 0;

    private ResponseFiles() {}

    static List<String> expand(List<String> words, UnaryOperator<String> files) {
        List<String> expanded = new ArrayList<>();
        expand(words, files, 0, expanded);
        return expanded;
    }

    private static void expand(List<String> words, UnaryOperator<String> files, int depth, List<String> expanded) {
        for (String word : words) {
            if (!word.startsWith("@") || word.length() == 1) {
                expanded.add(word);
            } else if (depth == MAX_DEPTH) {
                throw new UsageException("response files nest more than " + MAX_DEPTH + " deep at '" + word + "'");
            } else {
                expand(split(files.apply(word.substring(1))), files, depth + 1, expanded);
            }
        }
    }

    private static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(text, at, word);
                words.add(word.toString());
            }
        }
        return words;
    }

    private static int readWord(String text, int start, StringBuilder word) {
        char quote = UNQUOTED;
        int at = start;
        while (at < text.length() && (quote != UNQUOTED || !Character.isWhitespace(text.charAt(at)))) {
            char c = text.charAt(at++);
            if (c == '\\' && at < text.length()) {
                word.append(text.charAt(at++));
            } else if (quote == UNQUOTED && (c == '"' || c == '\'')) {
                quote = c;
            } else if (c == quote) {
                quote = UNQUOTED;
            } else {
                word.append(c);
            }
        }
        return at;
    }
}
