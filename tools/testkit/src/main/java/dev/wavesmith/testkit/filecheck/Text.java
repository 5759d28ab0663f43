package dev.wavesmith.testkit.filecheck;

import java.util.Locale;

/** A check file or an input, with the name that messages give it. */
public record Text(String name, String content) {
    /** Returns the content with a number before each line. */
    public String numbered() {
        StringBuilder result = new StringBuilder();
        int number = 0;
        for (String line : content.lines().toList()) {
            result.append(String.format(Locale.ROOT, "%6d: %s\n", ++number, line));
        }
        return result.toString();
    }

    /** Makes each line end in LF alone and, unless white space is strict, makes each run of blanks one space. */
    Text canonical(boolean strictWhitespace) {
        String unix = content.replace("\r\n", "\n").replace('\r', '\n');
        if (strictWhitespace) {
            return new Text(name, unix);
        }
        StringBuilder result = new StringBuilder(unix.length());
        for (int i = 0; i < unix.length(); i++) {
            char c = unix.charAt(i);
            if (!isBlank(c)) {
                result.append(c);
            } else if (i == 0 || !isBlank(unix.charAt(i - 1))) {
                result.append(' ');
            }
        }
        return new Text(name, result.toString());
    }

    static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }

    CheckPlace at(int offset) {
        return new CheckPlace(this, offset);
    }

    int lineEnd(int offset) {
        int end = content.indexOf('\n', offset);
        return end < 0 ? content.length() : end;
    }

    int newlinesBetween(int start, int end) {
        int count = 0;
        for (int i = start; i < end; i++) {
            if (content.charAt(i) == '\n') {
                count++;
            }
        }
        return count;
    }
}
