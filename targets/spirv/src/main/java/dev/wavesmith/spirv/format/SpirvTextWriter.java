package dev.wavesmith.spirv.format;

import dev.wavesmith.ir.Function;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.GlslStd;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Prints encoded instructions by the grammar's operand kinds, so that text and binary cannot differ. As in llc, ids
 * are numbers, and 16-bit floats and specialization constants are printed as their words.
 */
final class SpirvTextWriter {
    private static final int COMMENT_COLUMN = 40;
    private static final int TAB_WIDTH = 8;
    private static final int UNDEFINED_LANE = -1;

    /** The instructions whose enumerants llc does not spell. */
    private static final Set<Op> LLC_PRINTS_NUMBERS = EnumSet.of(
            Op.CooperativeMatrixLoadKHR,
            Op.CooperativeMatrixStoreKHR,
            Op.CooperativeMatrixLoadCheckedINTEL,
            Op.CooperativeMatrixStoreCheckedINTEL,
            Op.CooperativeMatrixPrefetchINTEL,
            Op.GroupIMulKHR,
            Op.GroupFMulKHR,
            Op.GroupBitwiseAndKHR,
            Op.GroupBitwiseOrKHR,
            Op.GroupBitwiseXorKHR,
            Op.GroupLogicalAndKHR,
            Op.GroupLogicalOrKHR,
            Op.GroupLogicalXorKHR);

    private final SpirvInstructionReader reader;
    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, String> names = new HashMap<>();
    private final BitSet floatTypes = new BitSet();

    /** The width of each number type, and of each value of such a type. */
    private final int[] widths;

    private Op op = Op.DeclareCapability;
    private String lastString = "";
    private boolean inDefinition;
    private boolean importsGlsl;

    SpirvTextWriter(SpirvInstructionReader reader, int bound) {
        this.reader = reader;
        this.widths = new int[bound];
    }

    String write() {
        while (reader.advance()) {
            op = Objects.requireNonNull(reader.op());
            instruction();
        }
        return text.toString();
    }

    private void instruction() {
        int lineStart = text.length();
        text.append('\t');
        int result = op.operands().indexOf(OperandKind.RESULT);
        if (result >= 0) {
            text.append('%').append(reader.operand(result)).append(" = ");
        }
        text.append("Op").append(op.spelling());
        operands(op.operands());
        switch (op) {
            case TypeInt, TypeFloat -> {
                widths[reader.operand(0)] = reader.operand(1);
                floatTypes.set(reader.operand(0), op == Op.TypeFloat);
            }
            case ExtInstImport -> importsGlsl = lastString.equals(GlslStd.NAME);
            case Name -> names.put(reader.operand(0), lastString);
            case Function -> beginFunction(lineStart);
            case FunctionEnd -> {
                if (inDefinition) {
                    text.append('\n').repeat(' ', COMMENT_COLUMN).append("; -- End function");
                }
            }
            default -> {
                if (op.hasType()) {
                    widths[reader.operand(1)] = widths[reader.operand(0)];
                }
            }
        }
        text.append('\n');
    }

    private void beginFunction(int lineStart) {
        SpirvInstructionReader ahead = reader.ahead();
        do {
            ahead.advance();
        } while (ahead.op() == Op.FunctionParameter);
        inDefinition = ahead.op() != Op.FunctionEnd;
        if (inDefinition) {
            int column = text.length() - lineStart - 1 + TAB_WIDTH;
            String name = names.getOrDefault(reader.operand(1), "").replace('\n', ' ');
            text.repeat(' ', Math.max(1, COMMENT_COLUMN - column));
            text.append("; -- Begin function ").append(name);
        }
    }

    private void operands(List<OperandKind> kinds) {
        for (OperandKind kind : kinds) {
            if (reader.hasOperands()) {
                operand(kind);
            }
        }
    }

    private void operand(OperandKind kind) {
        switch (kind) {
            case RESULT -> reader.word();
            case TYPE, ID, OPTIONAL_ID -> text.append(" %").append(reader.word());
            case IDS -> untilEnd(OperandKind.ID);
            case LITERAL -> literal(reader.word());
            case LITERALS -> untilEnd(OperandKind.LITERAL);
            case NUMBER -> number();
            case STRING -> string();
            case CASES -> cases();
            case OP -> {
                List<OperandKind> inner = enumerant(kind, reader.word()).operands();
                operands(inner.subList(inner.indexOf(OperandKind.RESULT) + 1, inner.size()));
            }
            default -> {
                int word = reader.word();
                if (LLC_PRINTS_NUMBERS.contains(op)) {
                    literal(word);
                    untilEnd(kind == OperandKind.MEMORY_ACCESS ? OperandKind.LITERAL : OperandKind.ID);
                } else if (kind.isMask() && word != 0) {
                    mask(kind, word);
                } else {
                    operands(enumerant(kind, word).operands());
                }
            }
        }
    }

    private void untilEnd(OperandKind kind) {
        while (reader.hasOperands()) {
            operand(kind);
        }
    }

    private void literal(int word) {
        boolean isUndefined = op == Op.VectorShuffle && word == UNDEFINED_LANE;
        text.append(' ').append(isUndefined ? "0xFFFFFFFF" : Integer.toUnsignedString(word));
    }

    private void number() {
        int type = reader.operand(0);
        if (op == Op.SpecConstant || widths[type] < Float.SIZE) {
            untilEnd(OperandKind.LITERAL);
            return;
        }
        long bits = bits(widths[type] > Integer.SIZE);
        text.append(' ');
        if (!floatTypes.get(type)) {
            text.append(Long.toUnsignedString(bits));
        } else if (widths[type] == Float.SIZE) {
            text.append(FloatText.of(Float.intBitsToFloat((int) bits), Float.MAX_EXPONENT));
        } else {
            text.append(FloatText.of(Double.longBitsToDouble(bits), Double.MAX_EXPONENT));
        }
    }

    private long bits(boolean isWide) {
        long low = Integer.toUnsignedLong(reader.word());
        return isWide ? low | (long) reader.word() << Integer.SIZE : low;
    }

    private void cases() {
        boolean isWide = widths[reader.operand(0)] > Integer.SIZE;
        while (reader.hasOperands()) {
            text.append(' ').append(Long.toUnsignedString(bits(isWide)));
            operand(OperandKind.ID);
        }
    }

    private Enumerant enumerant(OperandKind kind, int word) {
        Enumerant enumerant = importsGlsl && kind == OperandKind.EXTENDED_OP
                ? GlslStd.of(word)
                : Objects.requireNonNull(kind.find(word));
        text.append(' ').append(enumerant.spelling());
        return enumerant;
    }

    private void mask(OperandKind kind, int mask) {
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

    private void string() {
        lastString = reader.string();
        text.append(" \"")
                .append(lastString.replace("\\", "\\\\").replace("\"", "\\\""))
                .append('"');
    }
}
