package dev.wavesmith.base;

import java.nio.charset.StandardCharsets;

/** A byte offset into an input. Line and column are worked out only when a message needs them. */
public record SourcePosition(SourceFile file, int offset) {
    /** The line, counted from 1. */
    public int line() {
        return file.lineAt(offset);
    }

    /** The column in characters, counted from 1. */
    public int column() {
        return text(lineStart(), offset).length() + 1;
    }

    /** The whole line, without its ending. */
    public String lineText() {
        byte[] bytes = file.bytes();
        int end = offset;
        while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
            end++;
        }
        return text(lineStart(), end);
    }

    private int lineStart() {
        int start = offset;
        while (start > 0 && !file.endsLine(start - 1)) {
            start--;
        }
        return start;
    }

    private String text(int start, int end) {
        return new String(file.bytes(), start, end - start, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return file.name() + ":" + line() + ":" + column();
    }
}
