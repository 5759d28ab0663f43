package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Generation;
import org.jspecify.annotations.Nullable;

/** The name that a number has from one generation to another, both included. */
record NamedCode(int code, String name, Generation first, Generation last) {
    private static final Generation NEWEST = Generation.values()[Generation.values().length - 1];

    NamedCode(int code, String name, Generation first) {
        this(code, name, first, NEWEST);
    }

    /** Reads a name of the generation after its prefix, or a number up to {@code greatest}. */
    static int parse(
            NamedCode[] names, String prefix, int greatest, Line line, Expressions expressions, Generation generation) {
        if (!line.startsWith(prefix)) {
            return expressions.number(0, greatest);
        }
        for (NamedCode named : names) {
            if (named.existsIn(generation) && line.acceptWord(prefix + named.name)) {
                return named.code;
            }
        }
        throw line.error("this GPU has no " + line.peekWord());
    }

    private boolean existsIn(Generation generation) {
        return generation.compareTo(first) >= 0 && generation.compareTo(last) <= 0;
    }

    static @Nullable String find(NamedCode[] names, int code, Generation generation) {
        for (NamedCode named : names) {
            if (named.code == code && named.existsIn(generation)) {
                return named.name;
            }
        }
        return null;
    }
}
