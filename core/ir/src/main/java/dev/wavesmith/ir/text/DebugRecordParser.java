package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code #dbg_value(...)} and its kin, and the arguments of the intrinsics that older IR has instead. */
final class DebugRecordParser {
    private final Parsers parsers;
    private final Lexer lexer;
    private final LocalScope scope;
    private boolean intrinsicForm;

    DebugRecordParser(Parsers parsers, LocalScope scope) {
        this.parsers = parsers;
        this.lexer = parsers.lexer();
        this.scope = scope;
    }

    DebugRecord record() {
        String word = lexer.symbol.text;
        DebugRecord.Kind kind =
                lexer.take(Upgrades.debugRecordKind(word.replace("dbg_", "llvm.dbg.")), "a debug record");
        intrinsicForm = false;
        DebugRecord record = arguments(kind);
        lexer.expect(Token.COMMA);
        record.setLocation(parsers.metadata().node());
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return record;
    }

    /** Reads the rest of a call, from its opening parenthesis. */
    DebugRecord intrinsicCall(DebugRecord.Kind kind) {
        intrinsicForm = true;
        DebugRecord record = arguments(kind);
        lexer.expect(Token.CLOSE_PARENTHESIS);
        parsers.attributes().functionAttributes();
        while (lexer.accept(Token.COMMA)) {
            Attachment attachment = parsers.metadata().attachment();
            if (attachment.kind().equals("dbg")) {
                record.setLocation(attachment.node());
            }
        }
        return record;
    }

    private DebugRecord arguments(DebugRecord.Kind kind) {
        nextArgument(Token.OPEN_PARENTHESIS);
        if (kind == DebugRecord.Kind.LABEL) {
            return new DebugRecord(kind, List.of(), false, parsers.metadata().node(), null, null);
        }
        boolean argumentList = lexer.token == Token.METADATA_NAME && lexer.symbol.text.equals("DIArgList");
        List<Value> values = argumentList ? argumentList() : valueOrNothing();
        MetadataNode variable = nextNode();
        DebugRecord record = new DebugRecord(kind, values, argumentList, variable, nextNode(), null);
        if (kind == DebugRecord.Kind.ASSIGN) {
            MetadataNode id = nextNode();
            nextArgument(Token.COMMA);
            List<Value> address = valueOrNothing();
            record.setAssignment(
                    new DebugRecord.Assignment(id, address.isEmpty() ? null : address.getFirst(), nextNode()));
        }
        return record;
    }

    private MetadataNode nextNode() {
        nextArgument(Token.COMMA);
        // Before LLVM 6, dbg.value had an offset here, and hand-written files still do.
        if (intrinsicForm && lexer.accept("i64")) {
            lexer.expect(Token.INTEGER);
            nextArgument(Token.COMMA);
        }
        return parsers.metadata().node();
    }

    private void nextArgument(Token separator) {
        lexer.expect(separator);
        if (intrinsicForm && lexer.keyword.type != Type.I64) {
            lexer.expect("metadata");
        }
    }

    /** A node in place of a value says that the value is gone. */
    private List<Value> valueOrNothing() {
        if (parsers.metadata().atNode()) {
            parsers.metadata().node();
            return List.of();
        }
        return List.of(parsers.typedValue(scope));
    }

    private List<Value> argumentList() {
        lexer.advance();
        lexer.expect(Token.OPEN_PARENTHESIS);
        List<Value> values = new ArrayList<>();
        if (lexer.token != Token.CLOSE_PARENTHESIS) {
            do {
                values.add(parsers.typedValue(scope));
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return values;
    }
}
