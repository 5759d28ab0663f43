package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.expect;
import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.SpecialType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.verify.TypeRules;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of a file, by number: the globals, the module's constants, and then those of the function being read. A
 * constant may refer to later ones, so each is made from its record when it is first asked for.
 */
final class ValueTable {
    static final int SET_TYPE = 1;
    static final int NULL = 2;
    static final int UNDEF = 3;
    static final int INTEGER = 4;
    static final int WIDE_INTEGER = 5;
    static final int FLOAT = 6;
    static final int AGGREGATE = 7;
    static final int STRING = 8;
    static final int C_STRING = 9;
    static final int BINARY = 10;
    static final int CAST = 11;
    static final int OLD_ADDRESS = 12;
    static final int SELECT = 13;
    static final int EXTRACT_ELEMENT = 14;
    static final int INSERT_ELEMENT = 15;
    static final int COMPARE = 17;
    static final int OLD_ADDRESS_IN_BOUNDS = 20;
    static final int DATA = 22;
    static final int OLD_ADDRESS_IN_RANGE = 24;
    static final int POISON = 26;
    static final int ASSEMBLY = 30;
    static final int ADDRESS_IN_RANGE = 31;
    static final int ADDRESS = 32;

    private record Pending(Type type, RecordFields fields) {}

    private final IrModule module;
    private final Constants constants;
    private final TypeTable types;
    private final List<@Nullable Value> values = new ArrayList<>();
    private final List<@Nullable Pending> pending = new ArrayList<>();

    /** Stand-ins for the instructions that have been used but not yet read. */
    private final Map<Integer, Instruction> forward = new HashMap<>();

    private final TreeSizes<Value> sizes = new TreeSizes<>("a constant", Limits.CONSTANT_PARTS.value());
    private int depth;

    ValueTable(IrModule module, TypeTable types) {
        this.module = module;
        this.constants = module.constants();
        this.types = types;
    }

    int size() {
        return values.size();
    }

    void add(Value value) {
        Instruction standIn = forward.isEmpty() ? null : forward.remove(values.size());
        if (standIn != null) {
            require(standIn.type() == value.type(), "a value is used with another type than it has");
            standIn.replaceAllUsesWith(value);
        }
        values.add(value);
        pending.add(null);
    }

    /** Forgets the values of a function. */
    void truncate(int size) {
        if (!forward.isEmpty()) {
            throw new BitcodeException("a value is used but never defined");
        }
        values.subList(size, values.size()).clear();
        pending.subList(size, pending.size()).clear();
    }

    /** A value that may be yet to come. */
    Value get(int number, Type type) {
        return number < values.size()
                ? get(number)
                : forward.computeIfAbsent(number, _ -> new Instruction(Opcode.FREEZE, type));
    }

    Value get(int number) {
        Value value = BitcodeException.select(values, number, "value number");
        if (value == null) {
            Pending record = pending.set(number, null);
            if (record == null || ++depth > Limits.NESTING_DEPTH) {
                throw new BitcodeException("a constant contains itself, or is nested too deeply");
            }
            value = record.fields().code == ASSEMBLY ? assembly(record.fields()) : make(record.type(), record.fields());
            depth--;
            if (value instanceof ConstantAggregate aggregate) {
                sizes.add(aggregate, aggregate.elements());
            } else if (value instanceof ConstantExpression expression) {
                sizes.add(expression, expression.operands());
            }
            values.set(number, value);
        }
        return value;
    }

    Constant constant(long number) {
        return expect(Constant.class, get(Math.clamp(number, -1, Integer.MAX_VALUE)), "a constant");
    }

    void readConstants(Bitstream stream) {
        Type type = Type.I32;
        while (stream.nextRecord()) {
            if (stream.fields().code == SET_TYPE) {
                type = types.get(stream.fields().next());
            } else {
                values.add(null);
                pending.add(new Pending(type, stream.fields().copy()));
            }
        }
    }

    private Constant make(Type type, RecordFields fields) {
        boolean fits = switch (fields.code) {
            case INTEGER, WIDE_INTEGER -> type.scalar().isInteger();
            case FLOAT -> type.scalar().isFloat();
            case AGGREGATE, DATA -> type.isAggregate() || type.isVector();
            default -> !(type instanceof FunctionType) && (!(type instanceof SpecialType) || type == Type.TOKEN);
        };
        require(fits, "a constant cannot have its type");
        return switch (fields.code) {
            case NULL -> constants.zero(type);
            case UNDEF -> constants.undef(type);
            case POISON -> constants.poison(type);
            case INTEGER -> constants.splat(type, constants.integer(type.scalar(), fields.nextSigned()));
            case WIDE_INTEGER ->
                constants.splat(type, constants.integer(type.scalar(), fields.nextWide(fields.remaining())));
            case FLOAT -> constants.splat(type, floating(type.scalar(), fields));
            case STRING, C_STRING ->
                constants.string(
                        (fields.text() + (fields.code == C_STRING ? "\0" : "")).getBytes(StandardCharsets.ISO_8859_1));
            case AGGREGATE, DATA -> aggregate(type, fields);
            default -> expression(type, fields);
        };
    }

    private Constant floating(Type type, RecordFields fields) {
        if (type.bits() <= Long.SIZE) {
            return constants.floatBits(type, fields.next());
        }
        long first = fields.next();
        long second = fields.next();
        // The 80-bit format is written with its highest 64 bits first.
        return type == Type.X86_FP80
                ? constants.floatBits(type, first << Short.SIZE | second, first >>> -Short.SIZE)
                : constants.floatBits(type, first, second);
    }

    private Constant aggregate(Type type, RecordFields fields) {
        if (fields.remaining() != type.elementCount()) {
            throw new BitcodeException("a constant has the wrong number of elements");
        }
        List<Constant> elements = new ArrayList<>(fields.remaining());
        while (fields.hasNext()) {
            Type element = type.elementType(elements.size());
            if (fields.code == DATA) {
                require(
                        (element.isInteger() || element.isFloat()) && element.bits() <= Long.SIZE,
                        "data holds no numbers");
                elements.add(
                        element.isFloat()
                                ? constants.floatBits(element, fields.next())
                                : constants.integer(element, fields.next()));
            } else {
                elements.add(constant(fields.next()));
            }
            if (elements.getLast().type() != element) {
                throw new BitcodeException("an element of a constant has the wrong type");
            }
        }
        return constants.aggregate(type, elements);
    }

    private Constant expression(Type type, RecordFields fields) {
        Constant expression = switch (fields.code) {
            case BINARY -> {
                Opcode opcode = Operators.binary(fields.next(), type);
                List<Constant> operands = List.of(constant(fields.next()), constant(fields.next()));
                yield constants.expression(
                        opcode, type, operands, Operators.flags(opcode, fields.optional()), null, null);
            }
            case CAST -> constants.cast(Operators.cast(fields.next()), typed(fields), type);
            case SELECT ->
                constants.expression(
                        Opcode.SELECT,
                        type,
                        List.of(constant(fields.next()), constant(fields.next()), constant(fields.next())),
                        0,
                        null,
                        null);
            case COMPARE -> {
                List<Constant> operands = List.of(typed(fields), constant(fields.next()));
                Predicate predicate = Operators.predicate(fields.next());
                yield constants.expression(
                        predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP, type, operands, 0, null, predicate);
            }
            case EXTRACT_ELEMENT ->
                constants.expression(Opcode.EXTRACTELEMENT, type, List.of(typed(fields), typed(fields)), 0, null, null);
            case INSERT_ELEMENT ->
                constants.expression(
                        Opcode.INSERTELEMENT,
                        type,
                        List.of(constant(fields.next()), constant(fields.next()), typed(fields)),
                        0,
                        null,
                        null);
            case ADDRESS, ADDRESS_IN_RANGE, OLD_ADDRESS, OLD_ADDRESS_IN_BOUNDS, OLD_ADDRESS_IN_RANGE ->
                address(type, fields);
            default -> throw BitcodeException.unknown("constant record", fields.code);
        };
        if (expression instanceof ConstantExpression unfolded) {
            TypeRules.check(unfolded.toInstruction(), module);
        }
        return expression;
    }

    private Constant address(Type type, RecordFields fields) {
        Type sourceType = types.get(fields.next());
        int flags = fields.code == OLD_ADDRESS_IN_BOUNDS ? Flags.INBOUNDS : 0;
        if (fields.code == ADDRESS || fields.code == ADDRESS_IN_RANGE) {
            flags = Operators.flags(Opcode.GETELEMENTPTR, fields.next());
            // The range of a pointer into a table of virtual functions is only a promise: a width and two ends.
            fields.skip(fields.code == ADDRESS ? 0 : 3);
        } else if (fields.code == OLD_ADDRESS_IN_RANGE) {
            flags = (fields.next() & 1) == 0 ? 0 : Flags.INBOUNDS;
        }
        List<Constant> operands = new ArrayList<>(List.of(typed(fields)));
        boolean moves = type != operands.getFirst().type();
        while (fields.hasNext()) {
            operands.add(typed(fields));
            moves |= !operands.getLast().isZero();
        }
        return moves
                ? constants.expression(Opcode.GETELEMENTPTR, type, operands, flags, sourceType, null)
                : operands.getFirst();
    }

    private Constant typed(RecordFields fields) {
        fields.skip(1);
        return constant(fields.next());
    }

    private static InlineAsm assembly(RecordFields fields) {
        fields.skip(1);
        long bits = fields.next();
        Set<InlineAsm.Option> options = EnumSet.noneOf(InlineAsm.Option.class);
        for (InlineAsm.Option option : InlineAsm.Option.values()) {
            if ((bits & 1) != 0) {
                options.add(option);
            }
            bits >>= 1;
        }
        return new InlineAsm(fields.text(fields.nextInt()), fields.text(fields.nextInt()), options);
    }
}
