package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.SpecialType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.upgrade.ForeignTypes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads types, and keeps the named ones. */
final class TypeParser {
    /** A type, where its text starts, and where the token after that does. */
    private record Spelled(Type type, int start, int end) {}

    private final Lexer lexer;
    private final IrModule module;
    private final Types types;

    private final Map<Long, Type> numbered = new HashMap<>();

    /** The offset of the first mention of each struct that has not been defined yet. */
    private final Map<StructType, Integer> undefined = new LinkedHashMap<>();

    private final Map<StructType, Integer> definitions = new LinkedHashMap<>();
    private @Nullable Spelled lastStruct;
    private boolean refusesForeignTypes;
    private boolean hasBytes;

    TypeParser(Lexer lexer, IrModule module) {
        this.lexer = lexer;
        this.module = module;
        this.types = module.types();
    }

    /** From here on come the bodies of functions, where a CPU's type is an error. */
    void refuseForeignTypes() {
        refusesForeignTypes = true;
        lastStruct = null;
    }

    /** Whether the file has named one of LLVM 23's byte types, which are read as integers. */
    boolean hasBytes() {
        return hasBytes;
    }

    Type type() {
        Type type = baseType();
        return hasSuffix() ? withSuffixes(type) : type;
    }

    /** A type that a value can have. */
    Type valueType() {
        int start = lexer.start;
        Type type = type();
        if (type.isVoid() || type instanceof FunctionType) {
            throw lexer.errorAt(start, "a value cannot have type '" + type + "'");
        }
        return type;
    }

    /** The number in {@code addrspace(N)}, if that comes next. */
    int addressSpace(int otherwise) {
        if (!lexer.accept("addrspace")) {
            return otherwise;
        }
        lexer.expect(Token.OPEN_PARENTHESIS);
        int space = lexer.token == Token.STRING ? symbolicAddressSpace() : (int) lexer.unsigned(Limits.ADDRESS_SPACE);
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return space;
    }

    private int symbolicAddressSpace() {
        int space = switch (lexer.symbol.text) {
            case "A" -> module.dataLayout().allocaAddressSpace();
            case "G" -> module.dataLayout().globalAddressSpace();
            case "P" -> module.dataLayout().programAddressSpace();
            default -> throw lexer.expected("an address space");
        };
        lexer.advance();
        return space;
    }

    private Type baseType() {
        Type simple = lexer.keyword.type;
        if (simple == null) {
            return recalledType();
        }
        lexer.advance();
        return simple == Type.PTR ? types.pointer(addressSpace(0)) : simple;
    }

    /** A file spells out the same few vectors and target types thousands of times. */
    private Type recalledType() {
        SymbolName phrase = lexer.token == Token.OPEN_ANGLE
                ? lexer.phraseUpTo('>')
                : lexer.isAt("target") ? lexer.phraseUpTo(')') : null;
        if (phrase != null && phrase.type != null) {
            lexer.skip(phrase);
            return phrase.type;
        }
        int start = lexer.start;
        Type type = derivedType();
        if (phrase != null && lexer.hasRead(phrase, start) && ForeignTypes.problem(type) == null) {
            phrase.type = type;
        }
        return type;
    }

    private Type derivedType() {
        lexer.enter();
        Type type = switch (lexer.token) {
            case OPEN_ANGLE -> vectorOrPackedStruct();
            case OPEN_BRACKET -> array();
            case OPEN_BRACE -> literalStruct();
            case LOCAL, NUMBERED_LOCAL -> named();
            default -> {
                if (lexer.isAt("x86_amx") || lexer.isAt("x86_mmx")) {
                    yield lexer.take(foreign(lexer.word()), "a type");
                }
                yield lexer.accept("target") ? target() : integer();
            }
        };
        lexer.leave();
        return type;
    }

    /** Triton fills a struct of hundreds of fields one by one, and spells it out each time. */
    private Type literalStruct() {
        if (lastStruct != null && lexer.skipRepetition(lastStruct.start, lastStruct.end)) {
            return lastStruct.type;
        }
        int start = lexer.start;
        List<Type> fields = fields();
        Type type = types.struct(fields, false);
        // Skipping a nested one would skip the count of its depth.
        if (lexer.token != Token.END && fields.stream().noneMatch(Type::isAggregate)) {
            lastStruct = new Spelled(type, start, lexer.start);
        }
        return type;
    }

    private Type foreign(String name) {
        Type type = ForeignTypes.standIn(types, name);
        if (refusesForeignTypes) {
            throw lexer.error(String.valueOf(ForeignTypes.problem(type)));
        }
        return type;
    }

    private boolean hasSuffix() {
        Token token = lexer.token;
        return token == Token.STAR || token == Token.OPEN_PARENTHESIS || lexer.isAt("addrspace");
    }

    private Type withSuffixes(Type base) {
        Type type = base;
        for (int count = 0; hasSuffix(); count++) {
            if (count == Limits.NESTING_DEPTH) {
                throw lexer.error("nested more than " + Limits.NESTING_DEPTH + " levels deep");
            }
            if (lexer.token == Token.OPEN_PARENTHESIS) {
                type = function(type);
                continue;
            }
            int space = addressSpace(0);
            if (type instanceof SpecialType) {
                throw lexer.error("there are no pointers to '" + type + "'; use 'ptr'");
            }
            lexer.expect(Token.STAR);
            type = module.pointerTo(type, space);
        }
        return type;
    }

    private Type integer() {
        SymbolName symbol = lexer.symbol;
        if (lexer.token == Token.WORD && symbol.integerType == null && isIntegerTypeName(symbol.text)) {
            BigInteger bits = lexer.bigInteger(symbol.text.substring(1), 10);
            if (bits.signum() == 0 || bits.compareTo(BigInteger.valueOf(Limits.INTEGER_BITS)) > 0) {
                throw lexer.error("an integer type has 1 to " + Limits.INTEGER_BITS + " bits");
            }
            hasBytes |= symbol.text.charAt(0) == 'b';
            symbol.integerType = types.integer(bits.intValue());
        }
        return lexer.take(lexer.token == Token.WORD ? symbol.integerType : null, "a type");
    }

    static boolean isIntegerTypeName(String word) {
        boolean matches = word.length() > 1 && (word.charAt(0) == 'i' || word.charAt(0) == 'b');
        for (int i = 1; matches && i < word.length(); i++) {
            matches = Character.isDigit(word.charAt(i));
        }
        return matches;
    }

    private Type vectorOrPackedStruct() {
        int start = lexer.start;
        lexer.advance();
        if (lexer.token == Token.OPEN_BRACE) {
            Type struct = types.struct(fields(), true);
            lexer.expect(Token.CLOSE_ANGLE);
            return struct;
        }
        Type scalable = lexer.isAt("vscale") ? lexer.take(foreign(ForeignTypes.SCALABLE_VECTOR), "a type") : null;
        if (scalable != null) {
            lexer.expect("x");
        }
        int lanes = (int) lexer.unsigned(Limits.VECTOR_LANES);
        lexer.expect("x");
        Type element = type();
        lexer.expect(Token.CLOSE_ANGLE);
        if (lanes == 0 || !(element.isInteger() || element.isFloat() || element.isPointer())) {
            throw lexer.errorAt(start, "a vector holds one or more integers, floats or pointers");
        }
        return scalable != null ? scalable : types.vector(element, lanes);
    }

    private Type array() {
        lexer.advance();
        long length = lexer.unsigned(Limits.ARRAY_LENGTH);
        lexer.expect("x");
        Type element = elementType();
        lexer.expect(Token.CLOSE_BRACKET);
        return types.array(element, length);
    }

    private Type elementType() {
        int start = lexer.start;
        Type type = type();
        if (type instanceof SpecialType || type instanceof FunctionType) {
            throw lexer.errorAt(start, "an array or struct cannot hold '" + type + "'");
        }
        return type;
    }

    private List<Type> fields() {
        lexer.expect(Token.OPEN_BRACE);
        List<Type> fields = new ArrayList<>();
        if (lexer.token != Token.CLOSE_BRACE) {
            do {
                fields.add(elementType());
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_BRACE);
        return fields;
    }

    private Type function(Type returnType) {
        lexer.enter();
        lexer.advance();
        List<Type> parameters = new ArrayList<>();
        boolean variadic = false;
        if (lexer.token != Token.CLOSE_PARENTHESIS) {
            do {
                variadic = lexer.accept(Token.ELLIPSIS);
                if (!variadic) {
                    parameters.add(valueType());
                }
            } while (!variadic && lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        lexer.leave();
        return types.function(returnType, parameters, variadic);
    }

    private Type target() {
        lexer.expect(Token.OPEN_PARENTHESIS);
        String name = lexer.take(Token.STRING);
        List<Type> typeParameters = new ArrayList<>();
        List<Integer> integers = new ArrayList<>();
        while (lexer.accept(Token.COMMA)) {
            if (lexer.token == Token.INTEGER || !integers.isEmpty()) {
                integers.add((int) lexer.unsigned(0xFFFF_FFFFL));
            } else {
                typeParameters.add(type());
            }
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return types.target(name, typeParameters, integers);
    }

    private Type named() {
        Type type = lexer.token == Token.LOCAL ? lexer.symbol.namedType : numbered.get(lexer.number);
        if (type == null) {
            StructType struct =
                    module.addStruct(lexer.token == Token.LOCAL ? lexer.symbol.text : Long.toString(lexer.number));
            undefined.put(struct, lexer.start);
            bind(lexer.token == Token.LOCAL ? lexer.symbol : null, lexer.number, struct);
            type = struct;
        }
        lexer.advance();
        return type;
    }

    private void bind(@Nullable SymbolName name, long number, Type type) {
        if (name == null) {
            numbered.put(number, type);
        } else {
            name.namedType = type;
        }
    }

    /** Reads {@code %name = type ...}. */
    void definition() {
        int start = lexer.start;
        SymbolName name = lexer.token == Token.LOCAL ? lexer.symbol : null;
        long number = lexer.number;
        if (!(named() instanceof StructType struct) || undefined.remove(struct) == null) {
            throw lexer.errorAt(start, "this type is defined twice");
        }
        lexer.expect(Token.EQUALS);
        lexer.expect("type");
        definitions.put(struct, start);
        if (!lexer.accept("opaque")) {
            Type body = type();
            if (body instanceof StructType literal && literal.name() == null) {
                struct.setBody(literal.fields(), literal.isPacked());
            } else {
                bind(name, number, body);
            }
        }
    }

    /** Checks that every struct mentioned so far is defined, and that code can safely recurse over it. */
    void finish() {
        if (!undefined.isEmpty()) {
            Map.Entry<StructType, Integer> first =
                    undefined.entrySet().iterator().next();
            throw lexer.errorAt(first.getValue(), "use of undefined type '" + first.getKey() + "'");
        }
        Map<Type, Integer> heights = new HashMap<>();
        for (Map.Entry<StructType, Integer> definition : definitions.entrySet()) {
            if (height(definition.getKey(), 0, heights) > Limits.NESTING_DEPTH) {
                throw lexer.errorAt(definition.getValue(), "this type contains itself, or is nested too deeply");
            }
        }
        definitions.clear();
    }

    private static int height(Type type, int depth, Map<Type, Integer> heights) {
        Integer known = heights.get(type);
        if (known != null || !type.isAggregate() || depth > Limits.NESTING_DEPTH) {
            return known != null ? known : depth > Limits.NESTING_DEPTH ? depth : 0;
        }
        int height = 0;
        long count = type instanceof StructType ? type.elementCount() : 1;
        for (int i = 0; i < count && height <= Limits.NESTING_DEPTH; i++) {
            height = Math.max(height, 1 + height(type.elementType(i), depth + 1, heights));
        }
        heights.put(type, height);
        return height;
    }
}
