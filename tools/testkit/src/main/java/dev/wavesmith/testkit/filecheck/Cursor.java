package dev.wavesmith.testkit.filecheck;

import java.util.function.IntPredicate;

/** Reads a stretch of a check file from left to right. */
final class Cursor {
    private static final char END = 0;

    private final Text text;
    private final int end;
    private int at;

    Cursor(Text text, int start, int end) {
        this.text = text;
        this.at = start;
        this.end = end;
    }

    static Cursor over(Text text) {
        return new Cursor(text, 0, text.content().length());
    }

    CheckPlace place() {
        return text.at(at);
    }

    boolean atEnd() {
        return at == end;
    }

    char peek() {
        return atEnd() ? END : text.content().charAt(at);
    }

    String rest() {
        return text.content().substring(at, end);
    }

    boolean startsWith(String word) {
        return at + word.length() <= end && text.content().startsWith(word, at);
    }

    boolean accept(String word) {
        boolean found = startsWith(word);
        if (found) {
            at += word.length();
        }
        return found;
    }

    void expect(String word, String message) {
        if (!skipBlanks().accept(word)) {
            throw failure(message);
        }
    }

    /** Moves past the next characters, and returns a cursor over them. */
    Cursor take(int length) {
        at += length;
        return new Cursor(text, at - length, at);
    }

    String takeWhile(IntPredicate wanted) {
        int start = at;
        while (!atEnd() && wanted.test(peek())) {
            at++;
        }
        return text.content().substring(start, at);
    }

    Cursor skipBlanks() {
        while (Text.isBlank(peek())) {
            at++;
        }
        return this;
    }

    /** Reads a variable's name: {@code $} marks a global one, {@code @} a built-in one. */
    String name() {
        String sigil = accept("$") ? "$" : accept("@") ? "@" : "";
        if (!isLetter(peek())) {
            throw failure("invalid variable name");
        }
        return sigil + takeWhile(c -> isLetter(c) || isDigit(c));
    }

    CheckFailure failure(String message) {
        return new CheckFailure(place(), message);
    }

    static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
