package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.descriptor.MetadataNote;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.binary.msgpack.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The metadata note, from the part of YAML that compilers print: block maps and lists, and lists of scalars in brackets. */
final class MetadataBlock implements AssemblyBlock {
    private static final Pattern KEY =
            Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+'|[^\\s'\"\\[{].*?)\\s*:(?:\\s+|$)");

    /** A key of PAL's registers: the number, and its name for the reader. */
    private static final Pattern NAMED_REGISTER = Pattern.compile("(0x\\p{XDigit}{1,8}) \\(.*\\)");

    private static final int MAX_DEPTH = 100;

    /** A map or a list whose entries start at a column. */
    private record Open(int column, Node node) {}

    private final String end;
    private final AssemblyOutput output;
    private final Node.Mapping document = new Node.Mapping();
    private final Deque<Open> open = new ArrayDeque<>();

    /** Takes the value of the last key or list item, while that is still to come. */
    private @Nullable Consumer<Node> pending;

    MetadataBlock(String end, AssemblyOutput output) {
        this.end = end;
        this.output = output;
    }

    @Override
    public String end() {
        return end;
    }

    @Override
    public void read(String line) {
        String text = line.strip();
        if (text.isEmpty()
                || text.equals("---")
                || text.equals("...")
                || text.startsWith("#")
                || text.startsWith(";")) {
            return;
        }
        int column = line.indexOf(text);
        while (text.equals("-") || text.startsWith("- ")) {
            List<Node> list = container(column, true).asList();
            pending = list::add;
            String rest = text.substring(1).stripLeading();
            column += text.length() - rest.length();
            text = rest;
        }
        Matcher key = KEY.matcher(text);
        if (key.lookingAt()) {
            Map<Node, Node> map = container(column, false).asMapping().entries();
            Node name = key(key.group(1));
            pending = value -> map.put(name, value);
            text = text.substring(key.end());
        }
        if (!text.isEmpty()) {
            deliver(value(text, column), column);
        }
    }

    /** The map or list at a column, which is new if a value is awaited. */
    private Node container(int column, boolean isList) {
        if (open.isEmpty() && !isList) {
            open.push(new Open(column, document));
        } else if (pending != null
                && open.size() < MAX_DEPTH
                && (column > open.element().column()
                        || (isList && open.element().node() instanceof Node.Mapping))) {
            open.push(new Open(column, isList ? new Node.Array(new ArrayList<>()) : new Node.Mapping()));
            deliver(open.element().node(), column);
        }
        // A list may start in the column of its key, so the column alone does not say which is meant.
        while (open.size() > 1
                && (open.element().column() > column || (open.element().node() instanceof Node.Array) != isList)) {
            open.pop();
        }
        if (pending != null
                || open.isEmpty()
                || open.element().column() != column
                || (open.element().node() instanceof Node.Array) != isList) {
            throw new SyntaxException(column, "this line does not continue the metadata before it");
        }
        return open.element().node();
    }

    private void deliver(Node value, int column) {
        if (pending == null) {
            throw new SyntaxException(column, "expected a key or a list item");
        }
        pending.accept(value);
        pending = null;
    }

    private static Node key(String text) {
        Matcher register = NAMED_REGISTER.matcher(unquoted(text));
        Node key = scalar(register.matches() ? register.group(1) : text);
        return key instanceof Node.Int ? key : new Node.Text(unquoted(text));
    }

    private static Node value(String text, int column) {
        if (text.equals("{}")) {
            return new Node.Mapping();
        }
        if (text.matches("\\[[^\\[{'\"]*]")) {
            String inner = text.substring(1, text.length() - 1);
            return new Node.Array(
                    inner.isBlank()
                            ? List.of()
                            : Arrays.stream(inner.split(",", -1))
                                    .map(String::strip)
                                    .map(MetadataBlock::scalar)
                                    .toList());
        }
        if ("[{&*|>".indexOf(text.charAt(0)) >= 0) {
            throw new SyntaxException(column, "this form of YAML is not supported");
        }
        return scalar(text);
    }

    /** As in LLVM, a scalar's type is guessed even inside quotes, unless it has a tag. */
    private static Node scalar(String text) {
        if (text.startsWith("!str")) {
            return new Node.Text(unquoted(text.substring("!str".length()).strip()));
        }
        if (text.startsWith("!nil")) {
            return new Node.Nil();
        }
        String plain = unquoted(text.replaceFirst("^!\\w+\\s+", ""));
        if (plain.equals("true") || plain.equals("false")) {
            return new Node.Bool(plain.equals("true"));
        }
        if (plain.matches("-?(0|[1-9]\\d{0,17})|0x\\p{XDigit}{1,16}")) {
            return plain.startsWith("0x")
                    ? Node.Int.unsigned(Long.parseUnsignedLong(plain.substring(2), 16))
                    : new Node.Int(Long.parseLong(plain));
        }
        return plain.matches("-?\\d+\\.\\d*([eE][-+]?\\d+)?")
                ? new Node.Real(Double.parseDouble(plain))
                : new Node.Text(plain);
    }

    private static String unquoted(String text) {
        if (text.length() > 1 && text.startsWith("'") && text.endsWith("'")) {
            return text.substring(1, text.length() - 1).replace("''", "'");
        }
        // YAML's \x has exactly two digits, where the assembler's takes all that follow; octal has a fixed length.
        return text.startsWith("\"") ? new Line(withOctalEscapes(text)).name() : text.replaceFirst("\\s+[#;].*", "");
    }

    private static String withOctalEscapes(String text) {
        return Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|.)")
                .matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group()
                                : "\\%03o".formatted(Integer.parseInt(escape.group(1), 16))));
    }

    @Override
    public void finish(Line line) {
        if (pending != null) {
            throw line.error("the last key of the metadata has no value");
        }
        output.addNote(MetadataNote.of(document));
    }
}
