package dev.wavesmith.ir;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tuple, or a debug node such as {@code !DILocation(line: 3, scope: !1)}, whose operands are named fields. A field
 * that was not written is absent. Nodes may form cycles. Equal nodes that are not distinct are merged when printed.
 */
public final class MetadataNode implements Metadata {
    private static final String[] NO_NAMES = {};
    private static final @Nullable Metadata[] NO_OPERANDS = {};

    private String kind;
    private boolean distinct;
    private String[] names = NO_NAMES;
    private @Nullable Metadata[] operands = NO_OPERANDS;
    private int count;

    /** A node without operands; {@code kind} is empty for a tuple, or a name such as {@code DILocation}. */
    public MetadataNode(String kind) {
        this.kind = kind;
    }

    public static MetadataNode tuple(@Nullable Metadata... operands) {
        return tuple(Arrays.asList(operands));
    }

    public static MetadataNode tuple(List<? extends @Nullable Metadata> operands) {
        MetadataNode node = new MetadataNode("");
        for (Metadata operand : operands) {
            node.add(operand);
        }
        return node;
    }

    public String kind() {
        return kind;
    }

    public void setKind(String kind) {
        this.kind = kind;
    }

    public boolean isTuple() {
        return kind.isEmpty();
    }

    public boolean isDistinct() {
        return distinct;
    }

    public void setDistinct(boolean distinct) {
        this.distinct = distinct;
    }

    public int operandCount() {
        return count;
    }

    public @Nullable Metadata operand(int index) {
        return operands[Objects.checkIndex(index, count)];
    }

    public void setOperand(int index, @Nullable Metadata operand) {
        operands[Objects.checkIndex(index, count)] = operand;
    }

    /** Appends an operand without a name. */
    public void add(@Nullable Metadata operand) {
        if (count == operands.length) {
            operands = Arrays.copyOf(operands, Math.max(4, count * 2));
        }
        operands[count++] = operand;
    }

    /** The operand if it is a node. */
    public @Nullable MetadataNode node(int index) {
        return operand(index) instanceof MetadataNode node ? node : null;
    }

    /** The text of the operand if it is a string or a literal; else empty. */
    public String string(int index) {
        return textOf(operand(index));
    }

    /** The operand if it is a value. */
    public @Nullable Value value(int index) {
        return operand(index) instanceof Wrapped wrapped ? wrapped.value() : null;
    }

    /** The operand, sign-extended, if it is an integer. */
    public long integer(int index, long otherwise) {
        return integerOf(operand(index), otherwise);
    }

    /** The name of an operand; empty if it has none. */
    public String fieldName(int index) {
        return index < names.length && names[index] != null ? names[index] : "";
    }

    public @Nullable Metadata field(String name) {
        int index = indexOf(name);
        return index < 0 ? null : operands[index];
    }

    public void setField(String name, @Nullable Metadata value) {
        int index = indexOf(name);
        if (index >= 0) {
            operands[index] = value;
            return;
        }
        add(value);
        if (names.length < count) {
            names = Arrays.copyOf(names, operands.length);
        }
        names[count - 1] = name;
    }

    /** The field if it is a node. */
    public @Nullable MetadataNode node(String name) {
        return field(name) instanceof MetadataNode node ? node : null;
    }

    /** The text of the field if it is a string or a literal; else empty. */
    public String string(String name) {
        return textOf(field(name));
    }

    /** The field if it is an integer. */
    public long integer(String name, long otherwise) {
        return integerOf(field(name), otherwise);
    }

    /** A new node with the same operands. */
    public MetadataNode copy() {
        MetadataNode copy = new MetadataNode(kind);
        copy.distinct = distinct;
        copy.names = names.clone();
        copy.operands = operands.clone();
        copy.count = count;
        return copy;
    }

    private int indexOf(String name) {
        for (int i = 0; i < names.length; i++) {
            if (name.equals(names[i])) {
                return i;
            }
        }
        return -1;
    }

    private static String textOf(@Nullable Metadata metadata) {
        if (metadata instanceof Text text) {
            return text.text();
        }
        return metadata instanceof Literal literal ? literal.text() : "";
    }

    private static long integerOf(@Nullable Metadata metadata, long otherwise) {
        if (metadata instanceof Wrapped wrapped && wrapped.value() instanceof ConstantInt integer) {
            return integer.signedValue();
        }
        if (metadata instanceof Literal literal
                && !literal.text().isEmpty()
                && literal.text().charAt(0) <= '9') {
            String text = literal.text();
            try {
                return text.charAt(0) == '-' ? Long.parseLong(text) : Long.parseUnsignedLong(text);
            } catch (NumberFormatException notOneLong) {
                return otherwise;
            }
        }
        return otherwise;
    }
}
