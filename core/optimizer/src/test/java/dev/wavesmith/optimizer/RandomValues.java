package dev.wavesmith.optimizer;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The random numbers and addresses that the statements of a {@link RandomFunction} work with. */
final class RandomValues {
    static final List<Type> TYPES =
            List.of(Type.I1, Type.I8, Type.I16, Type.I32, Type.I32, Type.I32, Type.I64, Type.I64, Type.I64);
    static final List<Opcode> OPERATIONS =
            List.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR);
    private static final List<Opcode> SHIFTS = List.of(Opcode.SHL, Opcode.LSHR, Opcode.ASHR);
    private static final List<Opcode> DIVISIONS = List.of(Opcode.UDIV, Opcode.SDIV, Opcode.UREM, Opcode.SREM);
    private static final List<Intrinsic> EXTREMA =
            List.of(Intrinsic.SMIN, Intrinsic.SMAX, Intrinsic.UMIN, Intrinsic.UMAX);
    static final List<Predicate> INTEGER_TESTS =
            List.of(Predicate.values()).stream().filter(test -> !test.isFloat()).toList();
    private static final List<Predicate> FLOAT_TESTS =
            List.of(Predicate.values()).stream().filter(Predicate::isFloat).toList();
    static final List<Long> NUMBERS = List.of(
            0L,
            1L,
            -1L,
            2L,
            3L,
            4L,
            8L,
            16L,
            24L,
            31L,
            32L,
            33L,
            48L,
            255L,
            -256L,
            0xffffL,
            1L << 31,
            0x7fff_ffffL,
            0xffff_ffffL,
            -1L << 32,
            Long.MIN_VALUE);

    final List<Instruction> variables = new ArrayList<>();

    /** Values that the current block has at hand. */
    final List<Value> recent = new ArrayList<>();

    private final Random random;
    private final Function function;
    private final Builder b;
    private final List<Function> callees;
    private final Instruction scratch;
    private final boolean indexesScratch;

    RandomValues(Random random, Builder b, List<Function> callees, Instruction scratch) {
        this.random = random;
        this.function = scratch.function();
        this.b = b;
        this.callees = callees;
        this.scratch = scratch;
        this.indexesScratch = random.nextInt(3) == 0;
    }

    /** An address with at least this many bytes after it, aligned to a quarter of that. */
    Value address(int bytes) {
        Value base = random.nextBoolean() ? scratch : function.argument(2);
        Type element = b.types().integer(bytes * 2);
        int slots = (RandomFunction.BYTES - bytes) / (bytes / 4);
        if (random.nextBoolean() || (base == scratch && !indexesScratch)) {
            return b.gep(element, base, b.i64(random.nextInt(Math.min(slots, 8) + 1)));
        }
        int flags = pick(List.of(0, Flags.NSW, Flags.NSW | Flags.NUW));
        Value index = b.add(b.and(integer(Type.I32, 1), 2), random.nextInt(2)).setFlags(flags);
        if (slots >= 5 && random.nextBoolean()) {
            index = b.add(index, b.and(integer(Type.I32, 0), 2)).setFlags(Flags.NSW);
        }
        index = random.nextBoolean()
                ? index
                : b.cast(random.nextBoolean() ? Opcode.SEXT : Opcode.ZEXT, index, Type.I64);
        return b.gep(element, base, index).setFlags(Flags.INBOUNDS);
    }

    Value integer(Type type, int depth) {
        Value value = depth <= 0
                ? leaf(type)
                : type == Type.I1 && random.nextBoolean() ? comparison(depth - 1) : operation(type, depth - 1);
        recent.add(value);
        return value;
    }

    private Value leaf(Type type) {
        if (!recent.isEmpty() && random.nextInt(3) == 0) {
            return resize(pick(recent), type);
        }
        if (type != Type.I1 && random.nextInt(4) == 0) {
            Value address = address(type.bits() / 2);
            return b.xor(b.load(type, address), b.load(type, b.gep(type, address, b.i32(1))));
        }
        Instruction variable = pick(variables);
        return resize(b.load(variable.sourceType(), variable), type);
    }

    Value resize(Value value, Type type) {
        return random.nextBoolean() ? b.sextOrTrunc(value, type) : b.zextOrTrunc(value, type);
    }

    Value operand(Type type, int depth) {
        return random.nextBoolean() ? b.constant(type, pick(NUMBERS)) : integer(type, depth);
    }

    private Value comparison(int depth) {
        Type type = pick(TYPES);
        return random.nextInt(5) == 0
                ? b.fcmp(pick(FLOAT_TESTS), number(depth), number(depth))
                : b.icmp(pick(INTEGER_TESTS), integer(type, depth), operand(type, depth));
    }

    private Value operation(Type type, int depth) {
        return switch (random.nextInt(type == Type.I1 ? 8 : 18)) {
            case 0, 1, 2, 3 ->
                b.binary(
                        pick(OPERATIONS),
                        random.nextInt(5) == 0 ? operand(type, depth) : integer(type, depth),
                        operand(type, depth));
            case 4, 5 -> resize(integer(pick(TYPES), depth), type);
            case 6, 7 -> b.select(integer(Type.I1, depth), operand(type, depth), operand(type, depth));
            case 8, 9 -> b.binary(pick(SHIFTS), integer(type, depth), b.and(operand(type, depth), type.bits() - 1L));
            case 10, 11 -> {
                Value amount = b.constant(type, type.bits() / (random.nextBoolean() ? 2 : 4));
                yield b.binary(
                        pick(SHIFTS),
                        b.binary(pick(SHIFTS), integer(type, depth), amount),
                        random.nextBoolean() ? amount : b.constant(type, random.nextInt(type.bits())));
            }
            case 12 ->
                b.binary(
                        pick(DIVISIONS),
                        integer(type, depth),
                        random.nextBoolean()
                                ? b.constant(type, 1 + random.nextInt(16))
                                : b.add(b.and(integer(type, depth), 63), 1));
            case 13 -> b.intrinsic(pick(EXTREMA), type, integer(type, depth), operand(type, depth));
            case 14 -> {
                Value x = integer(type, depth);
                Value y = operand(type, depth);
                yield b.select(
                        b.icmp(pick(INTEGER_TESTS), x, y),
                        random.nextBoolean() ? x : b.neg(x),
                        random.nextBoolean() ? y : x);
            }
            case 15 -> resize(lane(depth), type);
            case 16 -> resize(b.bitcast(number(depth), Type.I32), type);
            default ->
                callees.isEmpty()
                        ? leaf(type)
                        : resize(
                                b.call(
                                        pick(callees),
                                        integer(Type.I64, depth),
                                        operand(Type.I64, 0),
                                        function.argument(2)),
                                type);
        };
    }

    private Value lane(int depth) {
        Type pair = b.types().vector(Type.I32, 2);
        Value vector = random.nextBoolean()
                ? b.bitcast(integer(Type.I64, depth), pair)
                : b.load(b.types().vector(Type.I32, 4), address(16), 4);
        if (random.nextBoolean()) {
            vector = b.shuffleVector(
                    b.insertElement(vector, integer(Type.I32, depth), random.nextInt(2)),
                    vector,
                    random.nextInt(4),
                    random.nextInt(4));
        }
        return vector.type() == pair && random.nextBoolean()
                ? b.bitcast(vector, Type.I64)
                : b.extractElement(vector, random.nextInt(vector.type().lanes()));
    }

    /** A float that is finite, so that no NaN's bits can differ. */
    private Value number(int depth) {
        if (depth <= 0) {
            return random.nextBoolean()
                    ? b.f32(pick(List.of(0f, -0f, 1f, -1f, 2f, 0.3f)))
                    : b.sitofp(resize(leaf(Type.I16), pick(TYPES.subList(3, 9))), Type.FLOAT);
        }
        Value x = number(depth - 1);
        return switch (random.nextInt(6)) {
            case 0 -> b.fneg(x);
            case 1 -> b.intrinsic(Intrinsic.FABS, Type.FLOAT, x);
            case 2 -> b.fdiv(x, b.f32(pick(List.of(4f, 3f, -1f))));
            case 3 -> b.intrinsic(Intrinsic.FMA, Type.FLOAT, x, number(0), number(depth - 1));
            default -> b.binary(pick(List.of(Opcode.FADD, Opcode.FSUB, Opcode.FMUL)), x, number(depth - 1));
        };
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
