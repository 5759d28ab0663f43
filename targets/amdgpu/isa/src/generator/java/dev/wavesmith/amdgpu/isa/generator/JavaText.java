package dev.wavesmith.amdgpu.isa.generator;

import java.util.List;
import java.util.Locale;

/** Pieces of Java source. */
final class JavaText {
    static final String HEADER =
            "// Generated from targets/amdgpu/isa/src/main/tables. Edit the tables, not this file.\n";

    private JavaText() {}

    /** The constant that a table's word names: {@code may-load} is {@code MAY_LOAD}. */
    static String constant(String word) {
        return word.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    static String stringLiteral(CharSequence characters) {
        StringBuilder literal = new StringBuilder("\"");
        // A Unicode escape of a quote or a line end would end the literal, so small values are in octal.
        characters.chars().forEach(c -> literal.append(c < 256 ? "\\%03o".formatted(c) : "\\u%04x".formatted(c)));
        return literal.append('"').toString();
    }

    static String array(String type, String name, List<String> elements) {
        return "    static final %s[] %s = {\n        %s\n    };\n"
                .formatted(type, name, String.join(",\n        ", elements));
    }

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }
}
