package dev.wavesmith.ir.text;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.SpecialType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.verify.TypeRules;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads constants. All globals have been declared by the time it is asked for one. */
final class ConstantParser {

    private final Lexer lexer;
    private final TypeParser types;
    private final IrModule module;
    private final Constants constants;
    private final Map<Long, GlobalValue> numberedGlobals = new HashMap<>();

    ConstantParser(Lexer lexer, TypeParser types, IrModule module) {
        this.lexer = lexer;
        this.types = types;
        this.module = module;
        this.constants = module.constants();
    }

    /** Makes {@code @N} name a global; false if it names one already. */
    boolean defineNumbered(long number, GlobalValue global) {
        return numberedGlobals.putIfAbsent(number, global) == null;
    }

    Constant typedConstant() {
        return constant(types.valueType());
    }

    Constant constant(Type type) {
        if (lexer.token == Token.INTEGER) {
            return integer(type);
        }
        SymbolName phrase = switch (lexer.token) {
            case FLOAT -> lexer.phrase();
            case OPEN_ANGLE -> lexer.phraseUpTo('>');
            case WORD -> lexer.isAt("splat") ? lexer.phraseUpTo(')') : lexer.symbol;
            default -> null;
        };
        if (phrase != null && phrase.constant != null && phrase.constant.type() == type) {
            lexer.skip(phrase);
            return phrase.constant;
        }
        int start = lexer.start;
        Constant constant = unfamiliarConstant(type);
        if (phrase != null && lexer.hasRead(phrase, start)) {
            phrase.constant = constant;
        }
        return constant;
    }

    private Constant unfamiliarConstant(Type type) {
        int start = lexer.start;
        lexer.enter();
        Constant constant = switch (lexer.token) {
            case FLOAT -> floating(type);
            case GLOBAL, NUMBERED_GLOBAL -> global();
            case OPEN_BRACKET -> elements(type, type instanceof ArrayType, Token.CLOSE_BRACKET);
            case OPEN_BRACE ->
                elements(type, type instanceof StructType struct && !struct.isPacked(), Token.CLOSE_BRACE);
            case OPEN_ANGLE ->
                type instanceof StructType struct
                        ? packedStruct(struct)
                        : elements(type, type.isVector(), Token.CLOSE_ANGLE);
            case WORD -> lexer.keyword.opcode != null ? expression(lexer.keyword.opcode) : word(type);
            default -> throw lexer.expected("a value of type '" + type + "'");
        };
        lexer.leave();
        if (constant.type() != type) {
            throw lexer.errorAt(start, "this has type '" + constant.type() + "', but '" + type + "' is expected");
        }
        return constant;
    }

    /** Steps over a constant without looking up the globals in it. */
    void skip() {
        if (lexer.keyword.opcode != null
                || lexer.word().equals("splat")
                || lexer.word().equals("c")) {
            while (lexer.token == Token.WORD) {
                if (lexer.accept("inrange")) {
                    skipRange();
                } else {
                    lexer.advance();
                }
            }
        }
        lexer.skipBalanced();
    }

    private Constant integer(Type type) {
        if (!type.isInteger()) {
            throw lexer.error("an integer is not a value of type '" + type + "'");
        }
        ConstantInt integer = lexer.wide
                ? constants.integer(type, lexer.bigInteger(lexer.text(), 10))
                : constants.integer(type, lexer.number);
        lexer.advance();
        return integer;
    }

    private Constant floating(Type type) {
        try {
            if (type instanceof FloatType format) {
                return lexer.take(FloatSyntax.parse(lexer.text(), format, constants), "a number");
            }
        } catch (NumberFormatException inexact) {
            throw lexer.error(
                    lexer.text() + " is not exactly a value of type '" + type + "'" + nearestValue((FloatType) type));
        }
        throw lexer.error("a floating-point number is not a value of type '" + type + "'");
    }

    private String nearestValue(FloatType type) {
        try {
            double value = FloatSyntax.parse(lexer.text(), (FloatType) Type.DOUBLE, constants)
                    .value();
            return type.bits() > Double.SIZE
                    ? ""
                    : "; the nearest is " + FloatSyntax.print(constants.floating(type, value));
        } catch (NumberFormatException malformed) {
            return "";
        }
    }

    /** The global that the token names, if there is one. Does not advance. */
    @Nullable
    GlobalValue peekGlobal() {
        return lexer.token == Token.GLOBAL ? lexer.symbol.global : numberedGlobals.get(lexer.number);
    }

    private Constant global() {
        GlobalValue global = peekGlobal();
        if (global == null) {
            List<String> names = new ArrayList<>();
            module.functions().forEach(function -> names.add(function.toString()));
            module.variables().forEach(variable -> names.add(variable.toString()));
            throw lexer.error(
                    "use of undefined value '" + lexer.text() + "'" + Spelling.suggestion(lexer.text(), names));
        }
        lexer.advance();
        return global;
    }

    private Constant word(Type type) {
        String word = lexer.word();
        if (word.startsWith("f0x")) {
            return floating(type);
        }
        if (lexer.accept("c")) {
            byte[] bytes = lexer.symbol.bytes;
            lexer.expect(Token.STRING);
            return constants.string(bytes);
        }
        if (type.isVector() && lexer.accept("splat")) {
            lexer.expect(Token.OPEN_PARENTHESIS);
            Constant element = element(type.scalar());
            lexer.expect(Token.CLOSE_PARENTHESIS);
            return constants.splat(type, element);
        }
        boolean data = !(type instanceof SpecialType);
        Constant constant = switch (word) {
            case "true", "false" -> constants.bool(word.equals("true"));
            case "poison" -> data || type == Type.TOKEN ? constants.poison(type) : null;
            case "undef" -> data || type == Type.TOKEN ? constants.undef(type) : null;
            case "zeroinitializer" -> data ? constants.zero(type) : null;
            case "null" -> type.isPointer() ? constants.zero(type) : null;
            case "none" -> type == Type.TOKEN ? constants.zero(type) : null;
            case "blockaddress" -> throw lexer.error("'blockaddress' is not supported on GPUs");
            default -> type.isInteger() ? hexadecimalInteger(type, word) : null;
        };
        if (constant == null) {
            throw lexer.expected("a value of type '" + type + "'");
        }
        lexer.advance();
        return constant;
    }

    /** {@code u0x} or {@code s0x} and digits; the highest set bit of the signed form is its sign. */
    private @Nullable Constant hexadecimalInteger(Type type, String word) {
        if (!word.matches("[us]0x\\p{XDigit}+")) {
            return null;
        }
        BigInteger value = lexer.bigInteger(word.substring(3), 16);
        boolean negative = word.charAt(0) == 's' && value.signum() != 0;
        return constants.integer(type, negative ? value.subtract(BigInteger.ONE.shiftLeft(value.bitLength())) : value);
    }

    private Constant packedStruct(StructType type) {
        lexer.advance();
        Constant struct = elements(type, type.isPacked() && lexer.token == Token.OPEN_BRACE, Token.CLOSE_BRACE);
        lexer.expect(Token.CLOSE_ANGLE);
        return struct;
    }

    private Constant elements(Type type, boolean rightBracket, Token closing) {
        if (!rightBracket) {
            throw lexer.expected("a value of type '" + type + "'");
        }
        lexer.advance();
        List<Constant> elements = new ArrayList<>();
        if (lexer.token != closing) {
            do {
                if (elements.size() == type.elementCount()) {
                    throw lexer.error("too many elements for '" + type + "'");
                }
                elements.add(element(type.elementType(elements.size())));
            } while (lexer.accept(Token.COMMA));
        }
        if (lexer.token == closing && elements.size() < type.elementCount()) {
            throw lexer.error("too few elements for '" + type + "'");
        }
        lexer.expect(closing);
        return elements.isEmpty() && type instanceof ArrayType
                ? constants.poison(type)
                : constants.aggregate(type, elements);
    }

    private Constant element(Type wanted) {
        int start = lexer.start;
        Type type = types.valueType();
        if (type != wanted) {
            throw lexer.errorAt(start, "this element has type '" + type + "', but '" + wanted + "' is expected");
        }
        return constant(type);
    }

    /** The flags that follow an opcode. */
    int flags(Opcode opcode) {
        int flags = 0;
        while (lexer.keyword.flags != 0) {
            // Since LLVM 23 these casts take fast-math flags, which allow nothing that they could use.
            if ((opcode == Opcode.UITOFP || opcode == Opcode.SITOFP) && (lexer.keyword.flags & Flags.FAST) != 0) {
                lexer.advance();
                continue;
            }
            if ((lexer.keyword.flags & ~TypeRules.allowedFlags(opcode)) != 0) {
                throw lexer.error("'" + opcode.keyword() + "' cannot be '" + lexer.word() + "'");
            }
            flags |= lexer.keyword.flags;
            lexer.advance();
        }
        if (opcode == Opcode.ADDRSPACECAST) {
            lexer.accept("nonnull");
        }
        return flags;
    }

    Predicate predicate(Opcode opcode) {
        return lexer.take(
                opcode == Opcode.ICMP ? lexer.keyword.integerPredicate : lexer.keyword.floatPredicate,
                "a comparison predicate");
    }

    Constant expression(Opcode opcode) {
        SourcePosition position = lexer.position();
        if (!TypeRules.hasConstantForm(opcode)) {
            throw lexer.expected("a value");
        }
        lexer.advance();
        int flags = flags(opcode);
        Predicate predicate = opcode.isCompare() ? predicate(opcode) : null;
        if (opcode == Opcode.GETELEMENTPTR && lexer.accept("inrange")) {
            skipRange();
        }
        lexer.expect(Token.OPEN_PARENTHESIS);
        Type sourceType = null;
        if (opcode == Opcode.GETELEMENTPTR) {
            sourceType = types.type();
            lexer.expect(Token.COMMA);
        }
        List<Constant> operands = new ArrayList<>();
        do {
            lexer.accept("inrange"); // Before LLVM 19 it marked an index.
            operands.add(typedConstant());
        } while (lexer.accept(Token.COMMA));
        Type type = operands.getLast().type();
        if (opcode.isCast()) {
            lexer.expect("to");
            type = types.valueType();
        } else if (sourceType != null) {
            type = TypeRules.addressType(module, sourceType, operands.toArray(new Value[0]), position);
        } else if (opcode.isCompare()) {
            type = type.withScalar(Type.I1);
        } else if (opcode == Opcode.EXTRACTELEMENT || opcode == Opcode.INSERTELEMENT) {
            type = opcode == Opcode.INSERTELEMENT
                    ? operands.getFirst().type()
                    : operands.getFirst().type().scalar();
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        ConstantExpression expression =
                (ConstantExpression) constants.expression(opcode, type, operands, flags, sourceType, predicate);
        Instruction equivalent = expression.toInstruction();
        equivalent.setPosition(position);
        TypeRules.check(equivalent, module);
        return isIdentity(expression) ? operands.getFirst() : expression;
    }

    /** The range that a pointer into a table of virtual functions stays in is only a promise. */
    private void skipRange() {
        lexer.expect(Token.OPEN_PARENTHESIS);
        lexer.expect(Token.INTEGER);
        lexer.expect(Token.COMMA);
        lexer.expect(Token.INTEGER);
        lexer.expect(Token.CLOSE_PARENTHESIS);
    }

    /** Typed pointers needed casts and zero indices that say nothing once the pointers are opaque. */
    private static boolean isIdentity(ConstantExpression expression) {
        boolean identity = (expression.opcode() == Opcode.BITCAST || expression.opcode() == Opcode.GETELEMENTPTR)
                && expression.type() == expression.operand(0).type();
        for (int i = 1; identity && i < expression.operands().size(); i++) {
            identity = expression.operand(i).isZero();
        }
        return identity;
    }
}
