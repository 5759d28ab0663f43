package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads attributes and calling conventions, and keeps the numbered attribute groups. */
final class AttributeParser {
    /** The attributes of a function as written: groups may be defined after they are used. */
    record Unresolved(AttributeSet direct, List<Long> groups) {
        Unresolved plus(Unresolved more) {
            List<Long> all = new ArrayList<>(groups);
            all.addAll(more.groups);
            return new Unresolved(direct.with(more.direct), all);
        }
    }

    private final Lexer lexer;
    private final TypeParser types;
    private final Dialect dialect;
    private final Map<Long, AttributeSet> groups = new HashMap<>();
    private final List<Attribute> scratch = new ArrayList<>();

    AttributeParser(Lexer lexer, TypeParser types, Dialect dialect) {
        this.lexer = lexer;
        this.types = types;
        this.dialect = dialect;
    }

    CallingConvention callingConvention() {
        CallingConvention named = lexer.keyword.callingConvention;
        if (named != null) {
            lexer.advance();
            return named;
        }
        if (!lexer.accept("cc")) {
            return CallingConvention.C;
        }
        for (CallingConvention convention : CallingConvention.values()) {
            if (lexer.token == Token.INTEGER && convention.code() == lexer.number) {
                lexer.advance();
                return convention;
            }
        }
        throw lexer.expected("the number of a calling convention that GPUs have");
    }

    /** The convention of a function that is only declared may be a CPU's, since a call would have to name it again. */
    CallingConvention declaredConvention() {
        if (lexer.keyword == Keyword.NONE && lexer.word().endsWith("cc") && !lexer.isAt("cc")) {
            lexer.advance();
        }
        return callingConvention();
    }

    /** The attributes of a parameter or a result. */
    AttributeSet valueAttributes() {
        if (!atAttribute()) {
            return AttributeSet.EMPTY;
        }
        SymbolName word = lexer.keyword.attribute == AttributeSyntax.Shape.NOTHING ? lexer.symbol : null;
        Attribute first = valueAttribute();
        if (word != null && !atAttribute()) {
            if (word.attributes == null) {
                word.attributes = AttributeSet.of(first);
            }
            return word.attributes;
        }
        scratch.clear();
        scratch.add(first);
        while (atAttribute()) {
            scratch.add(valueAttribute());
        }
        return AttributeSet.of(scratch);
    }

    private Attribute valueAttribute() {
        Attribute attribute = attribute();
        return dialect == Dialect.CURRENT ? Upgrades.valueAttribute(attribute) : attribute;
    }

    /** The attributes after the arguments of a call, by when all groups are defined. Mostly there is one group, or nothing. */
    AttributeSet callAttributes() {
        AttributeSet group = AttributeSet.EMPTY;
        if (lexer.token == Token.ATTRIBUTE_GROUP) {
            group = groups.getOrDefault(lexer.number, AttributeSet.EMPTY);
            lexer.advance();
        }
        if (lexer.token != Token.ATTRIBUTE_GROUP && !atAttribute()) {
            return group;
        }
        Unresolved rest = functionAttributes();
        return resolve(new Unresolved(rest.direct().with(group), rest.groups()));
    }

    /** The attributes after a parameter list. An {@code align} there belongs to the function, and ends them. */
    Unresolved functionAttributes() {
        scratch.clear();
        List<Long> referenced = new ArrayList<>(1);
        while (lexer.token == Token.ATTRIBUTE_GROUP || (atAttribute() && !lexer.isAt("align"))) {
            if (lexer.token == Token.ATTRIBUTE_GROUP) {
                referenced.add(lexer.number);
                lexer.advance();
            } else {
                scratch.add(attribute());
            }
        }
        return new Unresolved(functionSet(), referenced);
    }

    /** As in LLVM, a group that is never defined is empty. */
    AttributeSet resolve(Unresolved attributes) {
        AttributeSet set = attributes.direct();
        for (Long group : attributes.groups()) {
            set = set.with(groups.getOrDefault(group, AttributeSet.EMPTY));
        }
        return set;
    }

    /** Reads what follows {@code attributes}. */
    void groupDefinition() {
        long number = lexer.number;
        lexer.expect(Token.ATTRIBUTE_GROUP);
        lexer.expect(Token.EQUALS);
        lexer.expect(Token.OPEN_BRACE);
        scratch.clear();
        while (!lexer.accept(Token.CLOSE_BRACE)) {
            scratch.add(attribute());
        }
        groups.put(number, groups.getOrDefault(number, AttributeSet.EMPTY).with(functionSet()));
    }

    private AttributeSet functionSet() {
        if (scratch.isEmpty()) {
            return AttributeSet.EMPTY;
        }
        AttributeSet set = AttributeSet.of(scratch);
        try {
            return dialect == Dialect.CURRENT ? Upgrades.functionAttributes(set) : set;
        } catch (CompileException malformed) {
            throw lexer.error(malformed.diagnostic().message());
        }
    }

    private boolean atAttribute() {
        return lexer.keyword.attribute != null || lexer.token == Token.STRING;
    }

    private Attribute attribute() {
        String key = lexer.symbol.text;
        if (lexer.accept(Token.STRING)) {
            return Attribute.string(key, lexer.accept(Token.EQUALS) ? lexer.take(Token.STRING) : "");
        }
        return switch (lexer.take(lexer.keyword.attribute, "an attribute")) {
            case NOTHING -> Attribute.of(key);
            case ALIGNMENT -> Attribute.of(key, alignment());
            case TEXT ->
                lexer.accept(Token.EQUALS)
                        ? Attribute.of(key, lexer.alignment())
                        : Attribute.of(key, lexer.accept(Token.OPEN_PARENTHESIS) ? textUpToClosing() : "");
            case TYPE -> {
                lexer.expect(Token.OPEN_PARENTHESIS);
                Type type = types.type();
                lexer.expect(Token.CLOSE_PARENTHESIS);
                yield Attribute.of(key, type);
            }
            case RANGE -> {
                lexer.expect(Token.OPEN_PARENTHESIS);
                Type type = types.valueType();
                yield new Attribute(key, bounds(), type, false);
            }
        };
    }

    private long alignment() {
        boolean parenthesized = !lexer.accept(Token.EQUALS) && lexer.accept(Token.OPEN_PARENTHESIS);
        long alignment = lexer.alignment();
        if (parenthesized) {
            lexer.expect(Token.CLOSE_PARENTHESIS);
        }
        return alignment;
    }

    private String bounds() {
        String low = lexer.text();
        lexer.expect(Token.INTEGER);
        lexer.expect(Token.COMMA);
        String high = lexer.text();
        lexer.expect(Token.INTEGER);
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return low + ", " + high;
    }

    private String textUpToClosing() {
        int start = lexer.start;
        while (lexer.token != Token.CLOSE_PARENTHESIS) {
            lexer.skipBalanced();
        }
        String text = lexer.text(start, lexer.start).strip();
        lexer.advance();
        return text;
    }
}
