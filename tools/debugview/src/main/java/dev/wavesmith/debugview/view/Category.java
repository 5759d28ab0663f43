package dev.wavesmith.debugview.view;

/** The four sorts of element that are selected, compared and counted apart. Instructions count as lines. */
public enum Category {
    SCOPES("Scopes"),
    SYMBOLS("Symbols"),
    TYPES("Types"),
    LINES("Lines");

    private final String title;

    Category(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
