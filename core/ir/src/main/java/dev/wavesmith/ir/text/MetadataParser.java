package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads metadata. A numbered node is made when it is first mentioned, and filled in when it is defined. */
final class MetadataParser {
    /** Columns, and most lines and sizes, are below this. */
    private static final int CACHED_LITERALS = 1024;

    /** An operand that names a global, to be read once all globals are declared. */
    private record Deferred(MetadataNode node, int index, Type type, int offset) {}

    /** A node with a number, and where it was first mentioned; -1 once it is defined. */
    private static final class Slot {
        final MetadataNode node = new MetadataNode("");
        int firstUse;

        Slot(int firstUse) {
            this.firstUse = firstUse;
        }
    }

    private final Lexer lexer;
    private final TypeParser types;
    private final ConstantParser constants;
    private final Map<Integer, Slot> numbered = new HashMap<>();
    private final List<Deferred> deferred = new ArrayList<>();
    private final @Nullable Metadata[] smallLiterals = new Metadata[CACHED_LITERALS];
    private boolean globalsDeclared;
    private int undefinedCount;

    MetadataParser(Lexer lexer, TypeParser types, ConstantParser constants) {
        this.lexer = lexer;
        this.types = types;
        this.constants = constants;
    }

    /** Reads {@code !N = ...}. */
    void definition() {
        Slot slot = slot();
        if (slot.firstUse < 0) {
            throw lexer.error("'" + lexer.text() + "' is defined twice");
        }
        slot.firstUse = -1;
        undefinedCount--;
        lexer.advance();
        lexer.expect(Token.EQUALS);
        slot.node.setDistinct(lexer.accept("distinct"));
        fill(slot.node);
    }

    /** Reads {@code !name = !{...}}. */
    void namedDefinition(IrModule module) {
        List<MetadataNode> nodes =
                module.namedMetadata().computeIfAbsent(lexer.take(Token.METADATA_NAME), name -> new ArrayList<>());
        lexer.expect(Token.EQUALS);
        lexer.expect(Token.BANG);
        lexer.expect(Token.OPEN_BRACE);
        if (lexer.token != Token.CLOSE_BRACE) {
            do {
                nodes.add(node());
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_BRACE);
    }

    /** Reads {@code !kind node}. */
    Attachment attachment() {
        return new Attachment(Upgrades.attachmentKind(lexer.take(Token.METADATA_NAME)), node());
    }

    MetadataNode node() {
        if (lexer.token == Token.METADATA_NUMBER) {
            MetadataNode node = slot().node;
            lexer.advance();
            return node;
        }
        MetadataNode node = new MetadataNode("");
        node.setDistinct(lexer.accept("distinct"));
        fill(node);
        return node;
    }

    boolean atNode() {
        return lexer.token == Token.METADATA_NUMBER || lexer.token == Token.METADATA_NAME || lexer.token == Token.BANG;
    }

    /** A node, a string or a constant. */
    Metadata metadata() {
        return atNode() ? nodeOrString() : new Metadata.Wrapped(constants.typedConstant());
    }

    /** Reads the operands that had to wait for the globals. */
    void resolveGlobals() {
        globalsDeclared = true;
        for (Deferred operand : deferred) {
            lexer.seek(operand.offset());
            operand.node().setOperand(operand.index(), new Metadata.Wrapped(constants.constant(operand.type())));
        }
    }

    /** Checks that every node that was mentioned is defined. */
    void finish() {
        if (undefinedCount > 0) {
            int first = Integer.MAX_VALUE;
            for (Slot slot : numbered.values()) {
                first = slot.firstUse < 0 ? first : Math.min(first, slot.firstUse);
            }
            lexer.seek(first);
            throw lexer.error("use of undefined metadata '" + lexer.text() + "'");
        }
    }

    private Slot slot() {
        Slot slot = numbered.get((int) lexer.number);
        if (slot == null) {
            slot = new Slot(lexer.start);
            numbered.put((int) lexer.number, slot);
            undefinedCount++;
        }
        return slot;
    }

    private Metadata nodeOrString() {
        if (!lexer.accept(Token.BANG)) {
            return node();
        }
        if (lexer.token == Token.STRING) {
            return new Metadata.Text(lexer.take(Token.STRING));
        }
        MetadataNode tuple = new MetadataNode("");
        fillTuple(tuple);
        return tuple;
    }

    private void fill(MetadataNode node) {
        if (lexer.accept(Token.BANG)) {
            fillTuple(node);
            return;
        }
        if (lexer.token != Token.METADATA_NAME) {
            throw lexer.expected("a metadata node");
        }
        String kind = lexer.symbol.text;
        DebugSchema schema = DebugSchema.of(kind);
        if (schema == null) {
            throw lexer.error(
                    "unknown kind of metadata '" + kind + "'" + Spelling.suggestion(kind, DebugSchema.kinds()));
        }
        node.setKind(kind);
        lexer.enter();
        lexer.advance();
        lexer.expect(Token.OPEN_PARENTHESIS);
        if (lexer.token != Token.CLOSE_PARENTHESIS) {
            do {
                if (kind.equals("DIExpression")) {
                    node.add(literal());
                } else {
                    field(node, schema);
                }
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        lexer.leave();
    }

    private void fillTuple(MetadataNode node) {
        lexer.enter();
        lexer.expect(Token.OPEN_BRACE);
        if (lexer.token != Token.CLOSE_BRACE) {
            do {
                node.add(operand(node));
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_BRACE);
        lexer.leave();
    }

    private void field(MetadataNode node, DebugSchema schema) {
        String name = lexer.symbol.text;
        if (lexer.token == Token.LABEL && !schema.has(name)) {
            throw lexer.error(
                    node.kind() + " has no field '" + name + "'" + Spelling.suggestion(name, schema.fields()));
        }
        if (lexer.token != Token.LABEL || node.field(name) != null) {
            throw lexer.expected("the name of another field");
        }
        lexer.advance();
        if (lexer.token == Token.STRING) {
            node.setField(name, new Metadata.Text(lexer.take(Token.STRING)));
        } else {
            node.setField(name, atLiteral() ? literal() : operand(node));
        }
    }

    private boolean atLiteral() {
        if (lexer.token != Token.WORD) {
            return lexer.token == Token.INTEGER;
        }
        String word = lexer.word();
        return lexer.keyword.type == null
                && !word.equals("null")
                && !word.equals("distinct")
                && !TypeParser.isIntegerTypeName(word);
    }

    /** The next operand of {@code node}. */
    private @Nullable Metadata operand(MetadataNode node) {
        if (atNode() || lexer.word().equals("distinct")) {
            return nodeOrString();
        }
        if (lexer.accept("null")) {
            return null;
        }
        Type type = types.valueType();
        if (globalsDeclared || lexer.token == Token.INTEGER) {
            return new Metadata.Wrapped(constants.constant(type));
        }
        deferred.add(new Deferred(node, node.operandCount(), type, lexer.start));
        constants.skip();
        return null;
    }

    private Metadata literal() {
        boolean small =
                lexer.token == Token.INTEGER && !lexer.wide && lexer.number >= 0 && lexer.number < CACHED_LITERALS;
        Metadata literal = small ? smallLiterals[(int) lexer.number] : null;
        if (literal == null) {
            literal = new Metadata.Literal(literalText());
            if (small) {
                smallLiterals[(int) lexer.number] = literal;
            }
        }
        lexer.advance();
        if (lexer.token != Token.BAR) {
            return literal;
        }
        StringJoiner flags = new StringJoiner(" | ").add(((Metadata.Literal) literal).text());
        while (lexer.accept(Token.BAR)) {
            flags.add(literalText());
            lexer.advance();
        }
        return new Metadata.Literal(flags.toString());
    }

    private String literalText() {
        if (lexer.token != Token.INTEGER && lexer.token != Token.WORD) {
            throw lexer.expected("a number or a DWARF name");
        }
        return lexer.token == Token.WORD ? lexer.symbol.text : lexer.text();
    }
}
