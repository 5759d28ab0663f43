package dev.wavesmith.ir.internal;

import java.nio.charset.StandardCharsets;

/**
 * How IR text spells names and strings. Both are byte strings; the model keeps one {@code char} for each byte, which
 * {@link StandardCharsets#ISO_8859_1} turns back into the bytes.
 */
public final class Names {
    private static final String HEX_DIGITS = "0123456789ABCDEF";

    private Names() {}

    /** The name as it follows {@code %} or {@code @}: in quotes if it needs them. */
    public static String quote(String name) {
        boolean plain = !name.isEmpty() && !isDigit(name.charAt(0));
        for (int i = 0; plain && i < name.length(); i++) {
            char c = name.charAt(i);
            plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '.' || c == '_' || c == '-';
        }
        return plain ? name : stringLiteral(name);
    }

    /** What a byte string says when it is read as UTF-8. */
    public static String toText(String bytes) {
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    /** The text in quotes, with unprintable bytes escaped. */
    public static String stringLiteral(String text) {
        StringBuilder out = new StringBuilder(text.length() + 2).append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                out.append("\\\\");
            } else if (c >= ' ' && c <= '~' && c != '"') {
                out.append(c);
            } else {
                out.append('\\').append(HEX_DIGITS.charAt((c >> 4) & 15)).append(HEX_DIGITS.charAt(c & 15));
            }
        }
        return out.append('"').toString();
    }

    public static String quoteUnlessNumber(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!isDigit(name.charAt(i))) {
                return quote(name);
            }
        }
        return name;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
