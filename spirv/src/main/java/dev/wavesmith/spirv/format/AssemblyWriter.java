package dev.wavesmith.spirv.format;

import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Prints encoded instructions by the grammar's operand kinds, so that text and binary cannot differ. As in llc, ids
 * are numbers, and 16-bit floats, specialization constants and switch cases are printed as their words.
 */
final class AssemblyWriter {
    private static final int COMMENT_COLUMN = 40;
    private static final int TAB_WIDTH = 8;
    private static final int UNDEFINED_LANE = -1;

    private final int[] words;
    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, Op> ops = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final BitSet floatTypes = new BitSet();

    /** The width of each number type, and of each value of such a type. */
    private final int[] widths;

    private Op op = Op.DeclareCapability;
    private int start;
    private int next;
    private int end;
    private boolean inDefinition;

    AssemblyWriter(int[] words, int bound) {
        this.words = words;
        this.widths = new int[bound];
        for (Op each : Op.values()) {
            ops.put(each.value(), each);
        }
    }

    String write() {
        for (start = 0; start < words.length; start = end) {
            op = opAt(start);
            next = start + 1;
            end = after(start);
            instruction();
        }
        return text.toString();
    }

    private void instruction() {
        int lineStart = text.length();
        text.append('\t');
        int result = op.operands().indexOf(OperandKind.RESULT);
        if (result >= 0) {
            text.append('%').append(words[next + result]).append(" = ");
        }
        text.append("Op").append(op.spelling());
        operands(op.operands());
        switch (op) {
            case TypeInt, TypeFloat -> {
                widths[words[start + 1]] = words[start + 2];
                floatTypes.set(words[start + 1], op == Op.TypeFloat);
            }
            case Name -> {
                next = start + 2;
                names.put(words[start + 1], string());
            }
            case Function -> beginFunction(lineStart);
            case FunctionEnd -> {
                if (inDefinition) {
                    text.append('\n').repeat(' ', COMMENT_COLUMN).append("; -- End function");
                }
            }
            default -> {
                if (op.hasType()) {
                    widths[words[start + 2]] = widths[words[start + 1]];
                }
            }
        }
        text.append('\n');
    }

    private void beginFunction(int lineStart) {
        int at = end;
        while (opAt(at) == Op.FunctionParameter) {
            at = after(at);
        }
        inDefinition = opAt(at) != Op.FunctionEnd;
        if (inDefinition) {
            int column = text.length() - lineStart - 1 + TAB_WIDTH;
            String name = names.getOrDefault(words[start + 2], "").replace('\n', ' ');
            text.repeat(' ', Math.max(1, COMMENT_COLUMN - column));
            text.append("; -- Begin function ").append(name);
        }
    }

    private void operands(List<OperandKind> kinds) {
        for (OperandKind kind : kinds) {
            if (next < end) {
                operand(kind);
            }
        }
    }

    private void operand(OperandKind kind) {
        switch (kind) {
            case RESULT -> next++;
            case TYPE, ID -> text.append(" %").append(words[next++]);
            case IDS -> untilEnd(OperandKind.ID);
            case LITERAL -> literal(words[next++]);
            case LITERALS -> untilEnd(OperandKind.LITERAL);
            case NUMBER -> number();
            case STRING -> quoted(string());
            case CASES -> cases();
            case OP -> {
                List<OperandKind> inner = enumerant(kind).operands();
                operands(inner.subList(inner.indexOf(OperandKind.RESULT) + 1, inner.size()));
            }
            default -> {
                if (kind.isMask() && words[next] != 0) {
                    mask(kind);
                } else {
                    operands(enumerant(kind).operands());
                }
            }
        }
    }

    private void untilEnd(OperandKind kind) {
        while (next < end) {
            operand(kind);
        }
    }

    private void literal(int word) {
        boolean isUndefined = op == Op.VectorShuffle && word == UNDEFINED_LANE;
        text.append(' ').append(isUndefined ? "0xFFFFFFFF" : Integer.toUnsignedString(word));
    }

    private void number() {
        int type = words[start + 1];
        if (op == Op.SpecConstant || widths[type] < Float.SIZE) {
            untilEnd(OperandKind.LITERAL);
            return;
        }
        long bits = Integer.toUnsignedLong(words[next++]);
        bits |= next < end ? (long) words[next++] << Integer.SIZE : 0;
        text.append(' ');
        if (!floatTypes.get(type)) {
            text.append(Long.toUnsignedString(bits));
        } else if (widths[type] == Float.SIZE) {
            text.append(FloatText.of(Float.intBitsToFloat((int) bits), Float.MAX_EXPONENT));
        } else {
            text.append(FloatText.of(Double.longBitsToDouble(bits), Double.MAX_EXPONENT));
        }
    }

    private void cases() {
        boolean isWide = widths[words[start + 1]] > Integer.SIZE;
        while (next < end) {
            operand(OperandKind.LITERAL);
            if (isWide) {
                operand(OperandKind.LITERAL);
            }
            operand(OperandKind.ID);
        }
    }

    private Enumerant enumerant(OperandKind kind) {
        Enumerant enumerant = Objects.requireNonNull(kind.find(words[next++]));
        text.append(' ').append(enumerant.spelling());
        return enumerant;
    }

    private void mask(OperandKind kind) {
        int mask = words[next++];
        char separator = ' ';
        for (Enumerant bit : kind.enumerants()) {
            if ((mask & bit.value()) != 0) {
                text.append(separator).append(bit.spelling());
                separator = '|';
            }
        }
        for (Enumerant bit : kind.enumerants()) {
            if ((mask & bit.value()) != 0) {
                operands(bit.operands());
            }
        }
    }

    private String string() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (true) {
            int word = words[next++];
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                if ((byte) (word >>> shift) == 0) {
                    return bytes.toString(StandardCharsets.UTF_8);
                }
                bytes.write(word >>> shift);
            }
        }
    }

    private void quoted(String string) {
        text.append(" \"").append(string.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
    }

    private Op opAt(int index) {
        return Objects.requireNonNull(ops.get(words[index] & 0xFFFF));
    }

    private int after(int index) {
        return index + (words[index] >>> Short.SIZE);
    }
}
