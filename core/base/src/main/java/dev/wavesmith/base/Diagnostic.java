package dev.wavesmith.base;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message for the user, with the place in the input that it is about, where there is one. */
public record Diagnostic(Severity severity, @Nullable SourcePosition position, String message) {
    /** How much of a very long line is shown on each side of the caret. */
    private static final int EXCERPT_RADIUS = 160;

    /** How serious a diagnostic is. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    public static Diagnostic error(@Nullable SourcePosition position, String message) {
        return new Diagnostic(Severity.ERROR, position, message);
    }

    public static Diagnostic warning(@Nullable SourcePosition position, String message) {
        return new Diagnostic(Severity.WARNING, position, message);
    }

    public static Diagnostic note(@Nullable SourcePosition position, String message) {
        return new Diagnostic(Severity.NOTE, position, message);
    }

    /** {@code file:line:column: error: message}, then the line and a caret; without a final line break. */
    public String render() {
        String headline = severity.name().toLowerCase(Locale.ROOT) + ": " + message;
        return position == null ? headline : position + ": " + headline + "\n" + excerpt(position);
    }

    private static String excerpt(SourcePosition position) {
        String line = position.lineText();
        int caret = Math.min(position.column() - 1, line.length());
        int start = Math.max(0, caret - EXCERPT_RADIUS);
        int end = Math.min(line.length(), caret + EXCERPT_RADIUS);
        StringBuilder shown = new StringBuilder(start > 0 ? "..." : "");
        StringBuilder marker = new StringBuilder(start > 0 ? "   " : "");
        for (int i = start; i < end; i++) {
            char c = line.charAt(i);
            shown.append(Character.isISOControl(c) && c != '\t' ? '?' : c);
            if (i < caret) {
                marker.append(c == '\t' ? c : ' ');
            }
        }
        return shown + (end < line.length() ? "...\n" : "\n") + marker + "^";
    }

    @Override
    public String toString() {
        return render();
    }
}
