package dev.wavesmith.run.fuzz;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Random operations on the values that are in scope. None has undefined behaviour or gives poison, and the bits of a NaN
 * are never looked at, so that a correct compiler has next to no latitude.
 */
final class RandomExpressions {

    /** Half of all operands come from the last few values, so that long chains form. */
    private static final int RECENT = 6;

    private static final List<Opcode> INTEGER_OPCODES = List.of(
            Opcode.ADD,
            Opcode.ADD,
            Opcode.SUB,
            Opcode.MUL,
            Opcode.AND,
            Opcode.OR,
            Opcode.XOR,
            Opcode.SHL,
            Opcode.LSHR,
            Opcode.ASHR);
    private static final List<Opcode> DIVISIONS = List.of(Opcode.UDIV, Opcode.SDIV, Opcode.UREM, Opcode.SREM);
    private static final List<Opcode> FLOAT_OPCODES = List.of(Opcode.FADD, Opcode.FSUB, Opcode.FMUL);
    private static final List<Intrinsic> INTEGER_PAIRS = List.of(
            Intrinsic.SMAX,
            Intrinsic.SMIN,
            Intrinsic.UMAX,
            Intrinsic.UMIN,
            Intrinsic.SADD_SAT,
            Intrinsic.UADD_SAT,
            Intrinsic.SSUB_SAT,
            Intrinsic.USUB_SAT);
    private static final List<Intrinsic> OVERFLOWS = List.of(
            Intrinsic.SADD_WITH_OVERFLOW,
            Intrinsic.UADD_WITH_OVERFLOW,
            Intrinsic.SSUB_WITH_OVERFLOW,
            Intrinsic.USUB_WITH_OVERFLOW,
            Intrinsic.SMUL_WITH_OVERFLOW,
            Intrinsic.UMUL_WITH_OVERFLOW);
    private static final List<Intrinsic> ROUNDINGS =
            List.of(Intrinsic.FLOOR, Intrinsic.CEIL, Intrinsic.TRUNC, Intrinsic.RINT, Intrinsic.ROUND, Intrinsic.SQRT);

    private final Builder b;
    private final Dice dice;

    /** The values that dominate the insertion point. */
    private final List<Value> scope = new ArrayList<>();

    RandomExpressions(Builder b, Dice dice) {
        this.b = b;
        this.dice = dice;
    }

    Value keep(Value value) {
        scope.add(value);
        return value;
    }

    int scopeSize() {
        return scope.size();
    }

    void restoreScope(int size) {
        scope.subList(size, scope.size()).clear();
    }

    /** A constant, or something in scope, converted if need be. */
    Value operand(Type type) {
        if (dice.percent(20)) {
            return constant(type);
        }
        List<Value> candidates =
                scope.stream().filter(value -> value.type() == type).toList();
        return candidates.isEmpty() || dice.percent(20) ? convert(pick(scope), type) : pick(candidates);
    }

    private Value pick(List<Value> values) {
        return dice.oneOf(
                dice.percent(50) ? values : values.subList(Math.max(0, values.size() - RECENT), values.size()));
    }

    Constant constant(Type type) {
        if (!type.isVector()) {
            return type.isFloat()
                    ? b.floating(type, dice.number())
                    : b.constants().integer(type, dice.integer(type.bits()));
        }
        if (dice.percent(40)) {
            return b.constants().splat(type, constant(type.scalar()));
        }
        List<Constant> lanes = new ArrayList<>();
        while (lanes.size() < type.lanes()) {
            lanes.add(constant(type.scalar()));
        }
        return b.constants().vector(lanes);
    }

    /** An {@code i1} that is true about as often as not. */
    Value condition() {
        Value source = convert(pick(scope), Type.I32);
        return dice.percent(60) ? b.icmp(Predicate.EQ, b.and(source, 1L << dice.below(3)), 0) : comparison(Type.I1);
    }

    /** An {@code i32} below {@code bound}. */
    Value below(int bound) {
        Value source = operand(Type.I32);
        return Integer.bitCount(bound) == 1 ? b.and(source, bound - 1) : b.urem(source, b.i32(bound));
    }

    /** A new operation that gives this type. */
    Value operation(Type type) {
        int choice = dice.below(12);
        if (choice == 0) {
            return b.select(
                    operand(dice.percent(50) ? Type.I1 : type.withScalar(Type.I1)), operand(type), operand(type));
        }
        if (choice == 1) {
            return convert(pick(scope), type);
        }
        if (choice < 5 && type.isVector()) {
            return rearrange(type);
        }
        if (type.scalar() == Type.I1) {
            return dice.percent(60)
                    ? comparison(type)
                    : b.binary(dice.oneOf(List.of(Opcode.AND, Opcode.OR, Opcode.XOR)), operand(type), operand(type));
        }
        return type.scalar().isFloat() ? floatOperation(type) : integerOperation(type);
    }

    private Value comparison(Type result) {
        Type type = result.withScalar(dice.type().scalar());
        Predicate predicate = dice.oneOf(Arrays.stream(Predicate.values())
                .filter(candidate -> candidate.isFloat() == type.scalar().isFloat())
                .toList());
        return predicate.isFloat()
                ? b.fcmp(predicate, operand(type), operand(type))
                : b.icmp(predicate, operand(type), operand(type));
    }

    private Value integerOperation(Type type) {
        if (dice.has(Dice.Feature.INTRINSICS) && dice.percent(30)) {
            return integerIntrinsic(type);
        }
        Value left = operand(type);
        Value right = operand(type);
        if (dice.has(Dice.Feature.DIVISION) && dice.percent(12)) {
            // Neither 0 nor -1, which could overflow.
            boolean isSafe =
                    right instanceof ConstantInt && !((Constant) right).isZero() && !((Constant) right).isAllOnes();
            return b.binary(
                    dice.oneOf(DIVISIONS),
                    left,
                    isSafe ? right : b.select(b.icmp(Predicate.ULT, b.add(right, 1), 2), b.constant(type, 1), right));
        }
        Opcode opcode = dice.oneOf(INTEGER_OPCODES);
        int bits = type.scalar().bits();
        if (opcode.isShift()) {
            right = right instanceof Constant
                    ? b.constant(type, dice.below(bits))
                    : b.and(right, Integer.highestOneBit(bits) - 1);
        }
        return b.binary(opcode, left, right);
    }

    private Value integerIntrinsic(Type type) {
        Value first = operand(type);
        return switch (dice.below(6)) {
            case 0 ->
                b.intrinsic(
                        dice.oneOf(List.of(Intrinsic.ABS, Intrinsic.CTLZ, Intrinsic.CTTZ)), type, first, b.bool(false));
            case 1 ->
                b.intrinsic(
                        dice.oneOf(List.of(
                                Intrinsic.CTPOP,
                                Intrinsic.BITREVERSE,
                                type.scalar().bits() % Short.SIZE == 0 ? Intrinsic.BSWAP : Intrinsic.CTPOP)),
                        type,
                        first);
            case 2 ->
                b.intrinsic(
                        dice.percent(50) ? Intrinsic.FSHL : Intrinsic.FSHR, type, first, operand(type), operand(type));
            case 3 -> {
                Value pair = b.intrinsic(
                        dice.oneOf(OVERFLOWS), b.types().struct(type, type.withScalar(Type.I1)), first, operand(type));
                yield b.add(b.extractValue(pair, 0), b.zext(keep(b.extractValue(pair, 1)), type));
            }
            default -> b.intrinsic(dice.oneOf(INTEGER_PAIRS), type, first, operand(type));
        };
    }

    private Value floatOperation(Type type) {
        Value first = operand(type);
        return switch (dice.below(dice.has(Dice.Feature.INTRINSICS) ? 12 : 7)) {
            case 0 -> b.fneg(first);
            case 1 -> b.intrinsic(Intrinsic.FABS, type, first);
            case 2 -> b.binary(dice.has(Dice.Feature.DIVISION) ? Opcode.FDIV : Opcode.FMUL, first, operand(type));
            case 7 -> b.intrinsic(dice.oneOf(ROUNDINGS), type, first);
            case 8 -> b.intrinsic(Intrinsic.FMA, type, first, operand(type), operand(type));
            case 9 -> b.intrinsic(Intrinsic.COPYSIGN, type, first, withoutNan(operand(type)));
            case 10 ->
                b.fadd(
                        b.intrinsic(dice.percent(50) ? Intrinsic.MINNUM : Intrinsic.MAXNUM, type, first, operand(type)),
                        b.zero(type));
            case 11 ->
                b.intrinsic(dice.percent(50) ? Intrinsic.MINIMUM : Intrinsic.MAXIMUM, type, first, operand(type));
            default -> b.binary(dice.oneOf(FLOAT_OPCODES), first, operand(type));
        };
    }

    private Value rearrange(Type vector) {
        if (dice.percent(50)) {
            return b.insertElement(operand(vector), operand(vector.scalar()), lane(vector));
        }
        int[] mask = new int[vector.lanes()];
        Arrays.setAll(mask, _ -> dice.below(2 * mask.length));
        return b.shuffleVector(operand(vector), operand(vector), mask);
    }

    private Value lane(Type vector) {
        return dice.percent(75) ? b.i32(dice.below(vector.lanes())) : below(vector.lanes());
    }

    /** A value of the given type that depends on {@code value}. */
    Value convert(Value value, Type type) {
        Type from = value.type();
        if (from == type) {
            return value;
        }
        if (from.bits() == type.bits() && dice.percent(60)) {
            return withoutNan(b.bitcast(withoutNan(value), type));
        }
        if (from.lanes() != type.lanes()) {
            Value scalar = convert(from.isVector() ? b.extractElement(value, lane(from)) : value, type.scalar());
            return type.isVector() ? spread(scalar, type) : scalar;
        }
        boolean signed = dice.percent(50);
        if (type.scalar().isFloat()) {
            Opcode resize = from.bits() < type.bits() ? Opcode.FPEXT : Opcode.FPTRUNC;
            return b.cast(from.scalar().isFloat() ? resize : signed ? Opcode.SITOFP : Opcode.UITOFP, value, type);
        }
        if (from.scalar().isFloat()) {
            return convert(toInteger(value, signed), type);
        }
        return signed ? b.sextOrTrunc(value, type) : b.zextOrTrunc(value, type);
    }

    private Value toInteger(Value number, boolean signed) {
        Type type = number.type();
        if (dice.percent(40)) {
            return b.bitcast(
                    withoutNan(number),
                    type.withScalar(b.types().integer(type.scalar().bits())));
        }
        Type result = type.withScalar(dice.has(Dice.Feature.LONG_INTEGERS) && dice.percent(40) ? Type.I64 : Type.I32);
        if (dice.has(Dice.Feature.INTRINSICS) && dice.percent(40)) {
            return b.intrinsic(signed ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT, result, number);
        }
        Value magnitude = b.intrinsic(Intrinsic.FABS, type, number);
        Value fits = b.fcmp(
                Predicate.FOLT,
                magnitude,
                b.floating(type, Math.scalb(1.0, result.scalar().bits() - 1)));
        return b.cast(
                signed ? Opcode.FPTOSI : Opcode.FPTOUI,
                b.select(fits, signed ? number : magnitude, b.zero(type)),
                result);
    }

    private Value spread(Value scalar, Type vector) {
        Value result = b.insertElement(constant(vector), scalar, 0);
        if (dice.percent(40)) {
            return b.shuffleVector(result, b.poison(vector), new int[vector.lanes()]);
        }
        return b.insertElement(result, operand(vector.scalar()), 1 + dice.below(vector.lanes() - 1));
    }

    Value withoutNan(Value value) {
        return value.type().scalar().isFloat()
                ? b.select(b.fcmp(Predicate.FORD, value, value), value, b.floating(value.type(), 3))
                : value;
    }

    /** A value that depends on both of two of one type. */
    Value mix(Value left, Value right) {
        if (left.type().scalar().isFloat()) {
            return b.fadd(left, right);
        }
        return b.binary(dice.oneOf(List.of(Opcode.ADD, Opcode.SUB, Opcode.XOR)), left, right);
    }
}
