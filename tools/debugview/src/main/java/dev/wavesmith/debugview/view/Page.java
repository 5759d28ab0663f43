package dev.wavesmith.debugview.view;

import java.util.Map;

/** The text of a view so far, and the columns that start each of its lines: change, offset, level, line and indentation. */
final class Page {
    private static final int LINE_WIDTH = 5;
    private static final String NO_LINE = " ".repeat(LINE_WIDTH + 3);

    private final StringBuilder out = new StringBuilder();
    private final ViewOptions options;
    private final Map<Element, Character> changes;
    private final boolean showsChanges;
    private boolean indents = true;

    Page(ViewOptions options) {
        this(options, Map.of(), false);
    }

    /** A page that starts each line with {@code +}, {@code -} or a space. */
    Page(ViewOptions options, Map<Element, Character> changes) {
        this(options, changes, true);
    }

    private Page(ViewOptions options, Map<Element, Character> changes, boolean showsChanges) {
        this.options = options;
        this.changes = changes;
        this.showsChanges = showsChanges;
    }

    void setIndents(boolean indents) {
        this.indents = indents;
    }

    void plain(String line) {
        out.append(line).append('\n');
    }

    void element(Element element, String text) {
        plain(prefix(element) + text);
    }

    /** What comes before an element's text. */
    String prefix(Element element) {
        return columns(element, element.offset(), element.level()) + margin(lineNumber(element), element.level());
    }

    /** A line that says more about an element, {@code depth} levels below it. */
    void detail(Element element, long offset, int depth, String text) {
        plain(columns(element, offset, element.level() + depth) + margin(NO_LINE, element.level() + depth) + text);
    }

    /** A detail without the columns. */
    void note(Element element, String text) {
        plain(" ".repeat(columns(element, 0, 0).length()) + margin(NO_LINE, element.level() + 1) + text);
    }

    /** Says that the elements from this one on come from another file. */
    void source(Element element) {
        plain("\n" + columns(element, element.offset(), element.level()) + "  {Source} "
                + ElementText.quoted(options.pathText(element.file())));
    }

    private String columns(Element element, long offset, int level) {
        StringBuilder text = new StringBuilder();
        if (showsChanges) {
            text.append(changes.getOrDefault(element, ' '));
        }
        if (options.has(ViewAttribute.OFFSET)) {
            text.append('[').append(ElementText.hex(offset)).append(']');
        }
        if (options.has(ViewAttribute.LEVEL)) {
            text.append(level < 10 ? "[00" : level < 100 ? "[0" : "[")
                    .append(level)
                    .append(']');
        }
        if (options.has(ViewAttribute.GLOBAL)) {
            text.append(element.isGlobal() ? 'X' : ' ');
        }
        return text.toString();
    }

    private String margin(String lineNumber, int level) {
        return " " + lineNumber + "  " + (indents ? "  ".repeat(level) : "");
    }

    private String lineNumber(Element element) {
        if (element.shownLine() == 0 && element.kind() != Kind.LINE) {
            return NO_LINE;
        }
        String number = element.shownLine() == 0 && !options.has(ViewAttribute.ZERO)
                ? "-"
                : Integer.toUnsignedString(element.shownLine());
        boolean discriminated =
                element.shownLine() != 0 && element.discriminator() != 0 && options.has(ViewAttribute.DISCRIMINATOR);
        String suffix = discriminated ? "," + element.discriminator() : "";
        return " ".repeat(Math.max(LINE_WIDTH - number.length(), 0))
                + number
                + suffix
                + " ".repeat(Math.max(3 - suffix.length(), 0));
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
