package dev.wavesmith.intel.isa.zebin;

import dev.wavesmith.binary.MalformedBinaryException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A node of the little YAML that a zebin holds: mappings, sequences of mappings, and scalars on one line. */
final class YamlNode {
    private static final YamlNode ABSENT = new YamlNode(-1, "");

    private final int indent;
    private final String text;
    private final Map<String, YamlNode> fields = new HashMap<>();
    private final List<YamlNode> items = new ArrayList<>();

    private YamlNode(int indent, String text) {
        this.indent = indent;
        this.text = text;
    }

    static YamlNode parse(String document) {
        YamlNode root = new YamlNode(-1, "");
        Deque<YamlNode> open = new ArrayDeque<>(List.of(root));
        for (String line : document.lines().toList()) {
            String content = line.strip();
            int indent = line.length() - line.stripLeading().length();
            int colon = content.indexOf(':');
            if (colon < 0 || content.startsWith("#")) {
                continue;
            }
            while (open.getFirst().indent >= indent) {
                open.pop();
            }
            int start = content.startsWith("- ") ? 2 : 0;
            if (start > 0) {
                YamlNode item = new YamlNode(indent, "");
                open.getFirst().items.add(item);
                open.push(item);
            }
            YamlNode value = new YamlNode(
                    indent + start, unquoted(content.substring(colon + 1).strip()));
            open.getFirst().fields.put(content.substring(start, colon), value);
            open.push(value);
        }
        return root;
    }

    private static String unquoted(String text) {
        boolean isQuoted = text.length() > 1 && text.startsWith("'") && text.endsWith("'");
        return isQuoted ? text.substring(1, text.length() - 1).replace("''", "'") : text;
    }

    static int number(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new MalformedBinaryException(Zebin.INFO + " has '" + text + "' in place of a number");
        }
        return Integer.parseInt(text);
    }

    /** A node without anything in it, if the key is missing. */
    YamlNode get(String key) {
        return fields.getOrDefault(key, ABSENT);
    }

    String text(String key) {
        return get(key).text;
    }

    /** Zero if the key is missing. */
    int integer(String key) {
        return text(key).isEmpty() ? 0 : number(text(key));
    }

    List<Integer> integers(String key) {
        return Arrays.stream(text(key).split("[\\[\\], ]+", -1))
                .filter(word -> !word.isEmpty())
                .map(YamlNode::number)
                .toList();
    }

    boolean isTrue(String key) {
        return text(key).equals("true");
    }

    List<YamlNode> items(String key) {
        return get(key).items;
    }
}
