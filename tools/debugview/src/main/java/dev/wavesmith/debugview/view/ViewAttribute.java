package dev.wavesmith.debugview.view;

import java.util.EnumSet;
import java.util.Set;

/** The values of {@code --attribute}; {@code docs/debug-view.md} says what each adds. */
public enum ViewAttribute {
    BASE,
    COVERAGE,
    DIRECTORIES,
    DISCRIMINATOR,
    FILENAME,
    FILES,
    FORMAT,
    LANGUAGE,
    LEVEL,
    PRODUCER,
    PUBLICS,
    RANGE,
    REFERENCE,
    ZERO,
    ARGUMENT,
    DISCARDED,
    ENCODED,
    GAPS,
    GENERATED,
    GLOBAL,
    INSERTED,
    LINKAGE,
    LOCAL,
    LOCATION,
    OFFSET,
    PATHNAME,
    QUALIFIED,
    QUALIFIER,
    REGISTER,
    SIZE,
    SUBRANGE,
    SYSTEM,
    TYPENAME,
    UNDERLYING;

    public static Set<ViewAttribute> standard() {
        return EnumSet.range(BASE, ZERO);
    }

    public static Set<ViewAttribute> extended() {
        return EnumSet.range(ARGUMENT, TYPENAME);
    }
}
