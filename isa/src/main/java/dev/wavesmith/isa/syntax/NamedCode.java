package dev.wavesmith.isa.syntax;

import dev.wavesmith.isa.Generation;
import org.jspecify.annotations.Nullable;

/** The name that a number has from one generation to another, both included. */
record NamedCode(int code, String name, Generation first, Generation last) {
    private static final Generation NEWEST = Generation.values()[Generation.values().length - 1];

    NamedCode(int code, String name, Generation first) {
        this(code, name, first, NEWEST);
    }

    static @Nullable String find(NamedCode[] names, int code, Generation generation) {
        for (NamedCode named : names) {
            if (named.code == code && generation.compareTo(named.first) >= 0 && generation.compareTo(named.last) <= 0) {
                return named.name;
            }
        }
        return null;
    }
}
