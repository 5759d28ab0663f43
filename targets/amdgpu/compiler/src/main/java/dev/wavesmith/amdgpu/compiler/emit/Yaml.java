package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.binary.msgpack.Node;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Writes a metadata document in the YAML that LLVM's assembler reads. */
final class Yaml {
    private static final int VALUE_COLUMN = 16;
    private static final String INDENT = "  ";
    /** The assembler guesses a scalar's type even inside quotes, so these and anything like a number need a tag. */
    private static final Set<String> WORDS_OF_OTHER_TYPES =
            Set.of("", "y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf", "infinity");

    private Yaml() {}

    static void write(Node.Mapping document, StringBuilder out) {
        out.append("---\n");
        writeBlock(document, "", "", out);
        out.append("...\n");
    }

    /** Writes a map or an array that is not empty. Its first line starts with {@code lead}, the rest with {@code indent}. */
    private static void writeBlock(Node node, String lead, String indent, StringBuilder out) {
        String prefix = lead;
        if (node instanceof Node.Mapping map) {
            for (Map.Entry<Node, Node> entry : map.entries().entrySet()) {
                String key = entry.getKey() instanceof Node.Text name ? quote(name.value()) : scalar(entry.getKey());
                out.append(prefix).append(key).append(':');
                if (isBlock(entry.getValue())) {
                    writeBlock(entry.getValue(), indent + INDENT, indent + INDENT, out.append('\n'));
                } else {
                    out.repeat(' ', Math.max(VALUE_COLUMN - key.length(), 1));
                    out.append(scalar(entry.getValue())).append('\n');
                }
                prefix = indent;
            }
            return;
        }
        for (Node element : node.asList()) {
            if (isBlock(element)) {
                writeBlock(element, prefix + "- ", indent + INDENT, out);
            } else {
                out.append(prefix).append("- ").append(scalar(element)).append('\n');
            }
            prefix = indent;
        }
    }

    private static boolean isBlock(Node node) {
        return (node instanceof Node.Mapping map && !map.entries().isEmpty())
                || (node instanceof Node.Array array && !array.elements().isEmpty());
    }

    private static String scalar(Node node) {
        if (node instanceof Node.Text text) {
            return (needsTag(text.value()) ? "!str " : "") + quote(text.value());
        } else if (node instanceof Node.Int number) {
            return number.exceedsSigned() ? "0x" + Long.toHexString(number.value()) : Long.toString(number.value());
        } else if (node instanceof Node.Bool flag) {
            return Boolean.toString(flag.value());
        } else if (node instanceof Node.Real real) {
            return "!float " + real.value();
        } else if (node instanceof Node.Nil) {
            return "!nil ''";
        }
        return node instanceof Node.Mapping ? "{}" : "[]";
    }

    private static boolean needsTag(String text) {
        return WORDS_OF_OTHER_TYPES.contains(text.toLowerCase(Locale.ROOT))
                || !(AssemblyText.isLetter(text.charAt(0)) || text.charAt(0) == '_');
    }

    private static String quote(String text) {
        if (!text.isEmpty() && consistsOf(text, "_.- ") && text.charAt(0) != '-' && text.equals(text.strip())) {
            return text;
        }
        if (consistsOf(text, "_.-+ *(),:<>[]%")) {
            return '\'' + text + '\'';
        }
        // The assembler's lexer sees the text before the YAML parser does, so nothing may look like a comment.
        StringBuilder escaped = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > Byte.MAX_VALUE || isAmong(c, "_.- ")) {
                escaped.append(c);
            } else {
                escaped.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            }
        }
        return escaped.append('"').toString();
    }

    private static boolean consistsOf(String text, String punctuation) {
        for (int i = 0; i < text.length(); i++) {
            if (!isAmong(text.charAt(i), punctuation)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isAmong(char c, String punctuation) {
        return AssemblyText.isLetter(c) || AssemblyText.isDigit(c) || punctuation.indexOf(c) >= 0;
    }
}
