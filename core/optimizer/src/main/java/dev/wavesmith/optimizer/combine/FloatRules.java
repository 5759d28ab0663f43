package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Floating-point arithmetic. A rule gives the same result as the original unless a fast-math flag allows another. */
final class FloatRules {
    /** The test of {@code llvm.is.fpclass} for a quiet or a signaling NaN. */
    private static final int ANY_NAN = 3;

    private final CombineContext context;
    private final Builder b;

    FloatRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
    }

    @Nullable
    Value apply(Instruction instruction) {
        if (context.isLegalized && instruction.type().isVector()) {
            return null;
        }
        Value x = instruction.operand(0);
        return switch (instruction.opcode()) {
            case FNEG -> negate(instruction, x);
            case FADD -> add(instruction, x, instruction.operand(1));
            case FSUB -> subtract(instruction, x, instruction.operand(1));
            case FMUL -> multiply(instruction, x, instruction.operand(1));
            case FDIV -> divide(instruction, x, instruction.operand(1));
            case FPTRUNC -> context.isLegalized ? null : narrow(x, instruction.type());
            case FCMP -> compare(instruction, x, instruction.operand(1));
            default -> call(instruction, x);
        };
    }

    private @Nullable Value negate(Instruction fneg, Value x) {
        Instruction product = Patterns.matchSingleUse(x, Opcode.FMUL);
        if (product != null && isNumber(product.operand(1))) {
            return b.setFastMath(product.flags()).fmul(product.operand(0), opposite(product.operand(1)));
        }
        Instruction difference = Patterns.matchSingleUse(x, Opcode.FSUB);
        if (difference != null && fneg.has(Flags.NSZ)) {
            return b.setFastMath(difference.flags()).fsub(difference.operand(1), difference.operand(0));
        }
        return null;
    }

    private @Nullable Value add(Instruction add, Value x, Value y) {
        Value negatedRight = Patterns.negated(y);
        if (negatedRight != null) {
            return b.fsub(x, negatedRight);
        }
        Value negatedLeft = Patterns.negated(x);
        return negatedLeft != null ? b.fsub(y, negatedLeft) : joinConstants(add, x, y);
    }

    private @Nullable Value subtract(Instruction sub, Value x, Value y) {
        if (Patterns.isFloat(x, -0.0) || (sub.has(Flags.NSZ) && Patterns.isFloat(x, 0.0))) {
            return b.fneg(y);
        }
        Value negated = isNumber(y) && isNormal((ConstantFloat) y) ? opposite(y) : Patterns.negated(y);
        return negated == null ? null : b.fadd(x, negated);
    }

    private @Nullable Value multiply(Instruction mul, Value x, Value y) {
        Value negatedLeft = Patterns.negated(x);
        if (negatedLeft != null) {
            Value negatedRight = isNumber(y) ? opposite(y) : Patterns.negated(y);
            if (negatedRight != null) {
                return b.fmul(negatedLeft, negatedRight);
            }
        }
        return Patterns.isFloat(y, -1.0) ? b.fneg(x) : joinConstants(mul, x, y);
    }

    /** {@code (x + 1) + 2} is {@code x + 3}, and likewise for products, where both may be reassociated. */
    private @Nullable Value joinConstants(Instruction outer, Value x, Value y) {
        int needed = Flags.REASSOC | Flags.NSZ;
        Instruction inner = outer.has(needed) ? Patterns.match(x, outer.opcode()) : null;
        if (inner == null || !inner.has(needed) || !isNumber(y) || !isNumber(inner.operand(1))) {
            return null;
        }
        double first = ((ConstantFloat) inner.operand(1)).value();
        double second = ((ConstantFloat) y).value();
        ConstantFloat joined =
                b.constants().floating(y.type(), outer.opcode() == Opcode.FADD ? first + second : first * second);
        return isNormal(joined)
                ? b.setFastMath(outer.flags() & inner.flags()).binary(outer.opcode(), inner.operand(0), joined)
                : null;
    }

    private @Nullable Value divide(Instruction division, Value x, Value y) {
        Value scalar = y instanceof ConstantAggregate vector ? vector.splat() : y;
        if (!(scalar instanceof ConstantFloat divisor) || !isNumber(divisor) || !isNormal(divisor)) {
            return null;
        }
        ConstantFloat reciprocal = b.constants().floating(divisor.type(), 1 / divisor.value());
        boolean isPowerOfTwo = (divisor.bits() & BitFacts.mask(((FloatType) divisor.type()).fractionBits())) == 0;
        return isNormal(reciprocal) && (isPowerOfTwo || division.has(Flags.ARCP))
                ? b.fmul(x, b.constants().splat(y.type(), reciprocal))
                : null;
    }

    /**
     * Does in {@code half} what is only widened to be done, and narrowed again. A {@code float} has more than twice the
     * digits, so rounding twice gives the same.
     */
    private @Nullable Value narrow(Value wide, Type type) {
        if (type != Type.HALF
                || wide.type() != Type.FLOAT
                || !(wide instanceof Instruction operation)
                || !operation.hasOneUse()) {
            return null;
        }
        int first = operation.is(Opcode.SELECT) ? 1 : 0;
        boolean isExact =
                first == 1 || operation.is(Opcode.FADD) || operation.is(Opcode.FSUB) || operation.is(Opcode.FMUL);
        if (!isExact
                || !(asHalf(operation.operand(first)) instanceof Value x
                        && asHalf(operation.operand(first + 1)) instanceof Value y)) {
            return null;
        }
        // The narrow result may overflow where the wide one did not.
        b.setFastMath(operation.flags() & ~Flags.NINF & ~Flags.CONTRACT);
        return first == 1 ? b.select(operation.operand(0), x, y) : b.binary(operation.opcode(), x, y);
    }

    private @Nullable Value asHalf(Value wide) {
        if (wide instanceof ConstantFloat number && wide.type() == Type.FLOAT) {
            ConstantFloat half = b.constants().floating(Type.HALF, number.value());
            return Double.compare(half.value(), number.value()) == 0 && (isNormal(half) || half.value() == 0)
                    ? half
                    : null;
        }
        return Patterns.match(wide, Opcode.FPEXT) instanceof Instruction cast
                        && cast.operand(0).type() == Type.HALF
                ? cast.operand(0)
                : null;
    }

    private @Nullable Value compare(Instruction compare, Value x, Value y) {
        if (x == y && (compare.predicate() == Predicate.FUNE || compare.predicate() == Predicate.FOEQ)) {
            return b.fcmp(compare.predicate() == Predicate.FUNE ? Predicate.FUNO : Predicate.FORD, x, x);
        }
        if (!context.isLegalized && asHalf(x) instanceof Value left && asHalf(y) instanceof Value right) {
            return b.fcmp(compare.predicate(), left, right);
        }
        Value negatedLeft = Patterns.negated(x);
        Value negatedRight = negatedLeft != null && isNumber(y) ? opposite(y) : Patterns.negated(y);
        return negatedLeft != null && negatedRight != null
                ? b.fcmp(compare.predicate().swapped(), negatedLeft, negatedRight)
                : null;
    }

    /** Joins two comparisons of the same floats, one of which may only ask for a NaN, into one. */
    @Nullable
    Value pair(Instruction joined) {
        Value second = Patterns.secondCondition(joined, Opcode.AND);
        boolean needsBoth = second != null;
        second = needsBoth ? second : Patterns.secondCondition(joined, Opcode.OR);
        if (second == null
                || !(Patterns.match(joined.operand(0), Opcode.FCMP) instanceof Instruction left
                        && Patterns.match(second, Opcode.FCMP) instanceof Instruction right)) {
            return null;
        }
        Instruction whole = hasOperandsOf(right, left) ? left : hasOperandsOf(left, right) ? right : null;
        int code = needsBoth
                ? left.predicate().code() & right.predicate().code()
                : left.predicate().code() | right.predicate().code();
        return whole == null
                ? null
                : b.setFastMath(left.flags() & right.flags())
                        .fcmp(Objects.requireNonNull(Predicate.ofCode(code)), whole.operand(0), whole.operand(1));
    }

    /** Whether a comparison would give the same with the operands of another. */
    private static boolean hasOperandsOf(Instruction compare, Instruction other) {
        boolean asksForNan = compare.predicate() == Predicate.FUNO || compare.predicate() == Predicate.FORD;
        Value x = other.operand(0);
        if (asksForNan && addsNoNan(compare) && addsNoNan(other)) {
            return compare.operand(0) == x
                    || (x.is(Intrinsic.FABS) && ((Instruction) x).operand(0) == compare.operand(0));
        }
        return compare.operand(0) == x && compare.operand(1) == other.operand(1);
    }

    private static boolean addsNoNan(Instruction compare) {
        Value second = compare.operand(1);
        return second == compare.operand(0) || (isNumber(second) && !Double.isNaN(((ConstantFloat) second).value()));
    }

    private @Nullable Value call(Instruction call, Value x) {
        return switch (call.intrinsic()) {
            case FABS -> {
                if (!x.is(Opcode.FNEG) && !x.is(Intrinsic.COPYSIGN)) {
                    yield null;
                }
                call.setOperand(0, ((Instruction) x).operand(0));
                yield call;
            }
            case IS_FPCLASS ->
                call.operand(1) instanceof ConstantInt test && test.signedValue() == ANY_NAN && !context.isLegalized
                        ? b.fcmp(Predicate.FUNO, x, x)
                        : null;
            case FMA, FMULADD -> multiplyAdd(call, x, call.operand(1), call.operand(2));
            default -> null;
        };
    }

    private @Nullable Value multiplyAdd(Instruction call, Value x, Value y, Value addend) {
        if (Patterns.isFloat(y, 1.0)) {
            return b.fadd(x, addend);
        }
        if (Patterns.isFloat(y, -1.0)) {
            return b.fsub(addend, x);
        }
        if (Patterns.isFloat(addend, -0.0) || (call.has(Flags.NSZ) && Patterns.isFloat(addend, 0.0))) {
            return b.fmul(x, y);
        }
        Value negatedLeft = Patterns.negated(x);
        Value negatedRight = negatedLeft != null && isNumber(y) ? opposite(y) : Patterns.negated(y);
        if (negatedLeft == null || negatedRight == null) {
            return null;
        }
        call.setOperand(0, negatedLeft);
        call.setOperand(1, negatedRight);
        return call;
    }

    private static boolean isNumber(Value value) {
        return value instanceof ConstantFloat && value.type().bits() <= Double.SIZE;
    }

    private static boolean isNormal(ConstantFloat number) {
        FloatType type = (FloatType) number.type();
        return Double.isFinite(number.value())
                && (number.bits() & BitFacts.mask(type.bits() - 1)) >>> type.fractionBits() != 0;
    }

    private Value opposite(Value number) {
        return b.constants()
                .floatBits(
                        number.type(),
                        ((ConstantFloat) number).bits() ^ (1L << (number.type().bits() - 1)));
    }
}
