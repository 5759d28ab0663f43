package dev.wavesmith.testkit.filecheck;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Rewrites a POSIX extended regular expression for {@link Pattern}. As in LLVM, a dot and a negated class stop at the
 * end of a line, and a backslash only ever quotes. Groups do not capture, so that variables alone are numbered.
 */
final class PosixRegex {
    /** Unlike Java's caret, this also matches after a final newline. */
    static final String LINE_START = "(?<![^\\n])";

    static final String LINE_END = "(?![^\\n])";

    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("alnum", "\\p{Alnum}"),
            Map.entry("alpha", "\\p{Alpha}"),
            Map.entry("blank", "\\p{Blank}"),
            Map.entry("cntrl", "\\p{Cntrl}"),
            Map.entry("digit", "\\p{Digit}"),
            Map.entry("graph", "\\p{Graph}"),
            Map.entry("lower", "\\p{Lower}"),
            Map.entry("print", "\\p{Print}"),
            Map.entry("punct", "\\p{Punct}"),
            Map.entry("space", "\\p{Space}"),
            Map.entry("upper", "\\p{Upper}"),
            Map.entry("xdigit", "\\p{XDigit}"));

    private static final int MAX_GROUP_REPETITIONS = 1 << 16;

    private final Cursor in;
    private final StringBuilder out = new StringBuilder();
    private double groupRepetitions = 1;

    private PosixRegex(Cursor in) {
        this.in = in;
    }

    static String translate(Cursor in) {
        CheckPlace start = in.place();
        String regex = new PosixRegex(in).translate();
        try {
            return Pattern.compile(regex).pattern();
        } catch (PatternSyntaxException e) {
            throw new CheckFailure(start, "invalid regex: " + e.getDescription());
        }
    }

    private String translate() {
        boolean repeatable = false;
        boolean emptyBranch = true;
        boolean afterBar = false;
        while (!in.atEnd()) {
            char c = next();
            if (isRepetition(c) && !repeatable) {
                throw in.failure("invalid regex: repetition-operator operand invalid");
            }
            if ((c == '|' && emptyBranch) || (c == ')' && afterBar)) {
                throw in.failure("invalid regex: empty (sub)expression");
            }
            repeatable = !isRepetition(c) && c != '(' && c != '|' && c != '^';
            emptyBranch = c == '(' || c == '|';
            afterBar = c == '|';
            element(c);
        }
        if (emptyBranch) {
            throw in.failure("invalid regex: empty (sub)expression");
        }
        return out.toString();
    }

    private boolean isRepetition(char c) {
        return c == '*' || c == '+' || c == '?' || (c == '{' && Cursor.isDigit(in.peek()));
    }

    private void element(char c) {
        switch (c) {
            case '\\' -> literal(next());
            case '(' -> out.append("(?:");
            case '^' -> out.append(LINE_START);
            case '$' -> out.append(LINE_END);
            case '.' -> out.append("[^\\n]");
            case '[' -> bracket();
            case ')', '|', '*', '+', '?' -> out.append(c);
            default -> {
                if (isRepetition(c)) {
                    bounds();
                } else {
                    literal(c);
                }
            }
        }
    }

    private void bounds() {
        String least = in.takeWhile(Cursor::isDigit);
        // Java makes these repetitions even of an empty group, which reads no input, and they multiply when nested.
        groupRepetitions *= out.charAt(out.length() - 1) == ')' ? Math.max(Double.parseDouble(least), 1) : 1;
        if (groupRepetitions > MAX_GROUP_REPETITIONS) {
            throw in.failure("invalid regex: invalid repetition count(s)");
        }
        out.append('{').append(least).append(in.takeWhile(d -> d == ',' || Cursor.isDigit(d)));
        in.expect("}", "invalid regex: braces not balanced");
        out.append('}');
    }

    private void bracket() {
        if (in.accept("[:<:]]")) {
            out.append("\\b(?=\\w)");
            return;
        }
        if (in.accept("[:>:]]")) {
            out.append("\\b(?<=\\w)");
            return;
        }
        out.append(in.accept("^") ? "[^\\n" : "[");
        do {
            bracketMember();
        } while (!in.accept("]"));
        out.append(']');
    }

    private void bracketMember() {
        if (in.accept("[:")) {
            String members = CLASSES.get(in.takeWhile(Cursor::isLetter));
            if (members == null || !in.accept(":]")) {
                throw in.failure("invalid regex: invalid character class");
            }
            out.append(members);
            return;
        }
        literal(next());
        if (!in.startsWith("-]") && in.accept("-")) {
            out.append('-');
            literal(next());
        }
    }

    private char next() {
        if (in.atEnd()) {
            throw in.failure("invalid regex: it ends inside brackets or after a backslash");
        }
        return in.take(1).peek();
    }

    private void literal(char c) {
        boolean punctuation = c < 128 && !Character.isLetterOrDigit(c);
        out.append(punctuation ? "\\" : "").append(c);
    }
}
