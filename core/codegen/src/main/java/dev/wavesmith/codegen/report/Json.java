package dev.wavesmith.codegen.report;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A JSON object being written, with a line for each member. */
public final class Json {
    private static final int INDENT = 2;

    private final List<String> members = new ArrayList<>();

    public Json put(String key, String value) {
        return putText(key, quote(value));
    }

    public Json put(String key, long value) {
        return putText(key, Long.toString(value));
    }

    public Json put(String key, boolean value) {
        return putText(key, Boolean.toString(value));
    }

    public Json put(String key, Json value) {
        return putText(key, value.toString());
    }

    public Json put(String key, List<Json> values) {
        return putText(key, enclose('[', values.stream().map(Json::toString).toList(), ']'));
    }

    private Json putText(String key, String text) {
        members.add(quote(key) + ": " + text);
        return this;
    }

    private static String enclose(char open, List<String> items, char close) {
        return open + (items.isEmpty() ? "" : "\n" + String.join(",\n", items).indent(INDENT)) + close;
    }

    private static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ') {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return out.append('"').toString();
    }

    @Override
    public String toString() {
        return enclose('{', members, '}');
    }
}
