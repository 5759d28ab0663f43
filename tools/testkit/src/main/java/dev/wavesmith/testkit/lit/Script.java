package dev.wavesmith.testkit.lit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of a test file that speak to the runner, in order, with continued lines joined. */
record Script(List<Line> lines) {
    enum Keyword {
        RUN,
        DEFINE,
        REDEFINE,
        REQUIRES,
        UNSUPPORTED,
        XFAIL
    }

    record Line(Keyword keyword, int number, String text) {
        boolean continues() {
            return text.endsWith("\\");
        }
    }

    private static final Pattern KEYWORD =
            Pattern.compile("\\b(?:(RUN|DEFINE|REDEFINE|REQUIRES|UNSUPPORTED|XFAIL):(.*)|END\\.\\s*$)");
    private static final Pattern LINE_NUMBER = Pattern.compile("%\\(line(?: *([-+]) *(\\d{1,9}))?\\)");

    static Script parse(String text) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String source : text.lines().toList()) {
            number++;
            Matcher matcher = KEYWORD.matcher(source);
            if (!matcher.find()) {
                continue;
            }
            if (matcher.group(1) == null) {
                break;
            }
            Keyword keyword = Keyword.valueOf(matcher.group(1));
            append(
                    lines,
                    new Line(keyword, number, withLineNumbers(matcher.group(2).strip(), number)));
        }
        return new Script(lines);
    }

    private static void append(List<Line> lines, Line line) {
        if (lines.isEmpty() || !lines.getLast().continues() || lines.getLast().keyword() != line.keyword()) {
            lines.add(line);
            return;
        }
        Line first = lines.removeLast();
        String head = first.text().substring(0, first.text().length() - 1);
        lines.add(new Line(first.keyword(), first.number(), head.stripTrailing() + " " + line.text()));
    }

    private static String withLineNumbers(String text, int number) {
        return LINE_NUMBER.matcher(text).replaceAll(match -> {
            int offset = match.group(1) == null ? 0 : Integer.parseInt(match.group(1) + match.group(2));
            return Integer.toString(number + offset);
        });
    }

    List<Line> lines(Keyword keyword) {
        return lines.stream().filter(line -> line.keyword() == keyword).toList();
    }
}
