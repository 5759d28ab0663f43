package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/**
 * One attribute: {@code nounwind}, {@code align 4}, {@code memory(read)}, {@code byval(i32)} or {@code "key"="value"}.
 *
 * @param value what follows the key, without parentheses or quotes; empty if nothing does
 * @param type the type in the parentheses; for {@code range}, the type of the bounds in {@code value}
 * @param quoted whether this is a string attribute
 */
public record Attribute(String key, String value, @Nullable Type type, boolean quoted) {
    public static Attribute of(String keyword) {
        return new Attribute(keyword, "", null, false);
    }

    public static Attribute of(String keyword, long value) {
        return new Attribute(keyword, Long.toString(value), null, false);
    }

    public static Attribute of(String keyword, String value) {
        return new Attribute(keyword, value, null, false);
    }

    public static Attribute of(String keyword, Type type) {
        return new Attribute(keyword, "", type, false);
    }

    public static Attribute string(String key, String value) {
        return new Attribute(key, value, null, true);
    }
}
