package dev.wavesmith.ir;

import java.util.Locale;

/** The visibility of a global's symbol. */
public enum Visibility {
    DEFAULT,
    HIDDEN,
    PROTECTED;

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }
}
