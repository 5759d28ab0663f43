package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * What a directive looks for.
 *
 * @param captures the variable that each group of the regular expression defines, in order
 */
record CheckPattern(List<Piece> pieces, List<Capture> captures, boolean ignoreCase, CheckPlace place) {
    /** A stretch of the pattern. */
    sealed interface Piece {
        /** Returns the characters that the piece matches now, or null where it is a regular expression. */
        @Nullable
        String text(Variables variables);
    }

    record Fixed(String characters) implements Piece {
        @Override
        public String text(Variables variables) {
            return characters;
        }
    }

    record Regex(String source) implements Piece {
        @Override
        public @Nullable String text(Variables variables) {
            return null;
        }
    }

    record StringUse(String name, CheckPlace place) implements Piece {
        @Override
        public String text(Variables variables) {
            return variables.string(name, place);
        }
    }

    record NumericUse(String source, NumericExpression expression, NumberFormat format, CheckPlace place)
            implements Piece {
        @Override
        public String text(Variables variables) {
            BigInteger value = expression.evaluate(variables);
            if (value.signum() < 0 && !format.isSigned()) {
                throw new CheckFailure(place, "the value " + value + " does not fit the format " + format);
            }
            return format.print(value);
        }
    }

    /** A variable that a match defines; a numeric one has a format. */
    record Capture(String name, @Nullable NumberFormat format) {}

    record Match(int start, int end) {}

    boolean hasVariables() {
        return captures.stream().anyMatch(capture -> capture.format() == null)
                || pieces.stream().anyMatch(piece -> piece instanceof StringUse || piece instanceof NumericUse);
    }

    /** Finds the first match between two offsets, and defines the pattern's variables from it. */
    @Nullable
    Match find(String input, int from, int to, Variables variables) {
        if (!ignoreCase && pieces.stream().noneMatch(Regex.class::isInstance)) {
            String text = example(variables);
            int start = input.indexOf(text, from, to);
            return start < 0 ? null : new Match(start, start + text.length());
        }
        try {
            return search(input, from, to, variables);
        } catch (StackOverflowError | PatternSyntaxException tooDeep) {
            // Java recurses for each piece, and each time a group repeats. Its compiler calls an overflow bad syntax.
            throw new CheckFailure(place, "this pattern is too long, or repeats a group too often");
        }
    }

    private @Nullable Match search(String input, int from, int to, Variables variables) {
        Matcher matcher = Pattern.compile(regex(variables), ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                .matcher(new MeteredText(input, to - from, place));
        if (!matcher.region(from, to).find()) {
            return null;
        }
        if (pieces.stream().anyMatch(piece -> piece instanceof Regex(String source) && source.contains("|"))) {
            lengthen(matcher, input, to);
        }
        define(matcher, variables);
        return new Match(matcher.start(), matcher.end());
    }

    /** Java takes the first alternative that matches where POSIX takes the longest, so tries the later ends too. */
    private static void lengthen(Matcher matcher, String input, int limit) {
        int start = matcher.start();
        int shortest = matcher.end();
        int newline = input.indexOf('\n', shortest, limit);
        int lineEnd = newline < 0 ? limit : newline;
        boolean anchored = matcher.pattern().pattern().contains(PosixRegex.LINE_END);
        for (int end = lineEnd; end > shortest; end--) {
            if ((end == lineEnd || !anchored) && matcher.region(start, end).matches()) {
                return;
            }
        }
        matcher.region(start, limit).lookingAt();
    }

    private void define(Matcher matcher, Variables variables) {
        for (int i = 0; i < captures.size(); i++) {
            Capture capture = captures.get(i);
            String text = matcher.group(i + 1);
            NumberFormat format = capture.format();
            if (format == null) {
                variables.set(capture.name(), text);
            } else {
                variables.set(capture.name(), format.parse(text));
            }
        }
    }

    private String regex(Variables variables) {
        StringBuilder regex = new StringBuilder();
        for (Piece piece : pieces) {
            regex.append(piece instanceof Regex(String source) ? source : Pattern.quote(piece.text(variables)));
        }
        return regex.toString();
    }

    /** Returns the pattern's text without its regular expressions. */
    String example(Variables variables) {
        StringBuilder example = new StringBuilder();
        for (Piece piece : pieces) {
            String text = piece.text(variables);
            example.append(text == null ? "" : text);
        }
        return example.toString();
    }

    /** Says what each variable and expression stands for now. */
    List<String> substitutions(Variables variables) {
        List<String> lines = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece instanceof StringUse use) {
                lines.add("with \"" + use.name() + "\" equal to \"" + use.text(variables) + "\"");
            } else if (piece instanceof NumericUse use) {
                lines.add("with \"" + use.source() + "\" equal to \"" + use.text(variables) + "\"");
            }
        }
        return lines;
    }
}
