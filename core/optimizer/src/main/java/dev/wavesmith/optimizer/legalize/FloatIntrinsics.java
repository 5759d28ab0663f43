package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Writes floating-point intrinsics, on scalars or vectors, with the basic operations of IEEE 754. */
public final class FloatIntrinsics implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Opcode.CALL) || call.argumentCount() == 0) {
            return null;
        }
        Value x = call.operand(0);
        Type type = x.type();
        return switch (call.intrinsic()) {
            case ROUND -> round(b, x);
            case LROUND, LLROUND -> b.fptosi(b.intrinsic(Intrinsic.ROUND, type, x), call.type());
            case LRINT, LLRINT -> b.fptosi(b.intrinsic(Intrinsic.RINT, type, x), call.type());
            case MINIMUM, MAXIMUM -> propagatingNan(b, call, withOrderedZeros(b, call, x, call.operand(1)));
            case MINIMUMNUM, MAXIMUMNUM -> withOrderedZeros(b, call, quiet(b, x), quiet(b, call.operand(1)));
            case IS_FPCLASS -> FloatClasses.test(b, x, constantArgument(call, 1));
            case FPTOSI_SAT -> saturate(b, x, call.type(), true);
            case FPTOUI_SAT -> saturate(b, x, call.type(), false);
            case POWI -> power(b, call);
            case MODF -> splitAtPoint(b, call);
            case SINCOS -> {
                b.setFastMath(call.flags());
                yield Scalars.pair(
                        b, call.type(), b.intrinsic(Intrinsic.SIN, type, x), b.intrinsic(Intrinsic.COS, type, x));
            }
            case FPTRUNC_ROUND -> roundInDirection(b, call);
            case CONVERT_FROM_FP16 -> b.fpext(b.bitcast(x, Type.HALF), call.type());
            case CONVERT_TO_FP16 -> b.bitcast(b.fptrunc(x, Type.HALF), Type.I16);
            case ARITHMETIC_FENCE -> b.freeze(x);
            default -> null;
        };
    }

    private static int constantArgument(Instruction call, int index) {
        if (call.operand(index) instanceof ConstantInt constant) {
            return (int) constant.unsignedValue();
        }
        throw call.error("argument " + (index + 1) + " of " + call.intrinsic().baseName() + " must be a constant");
    }

    public static Value abs(Builder b, Value value) {
        return b.intrinsic(Intrinsic.FABS, value.type(), value);
    }

    public static Value quiet(Builder b, Value value) {
        return b.intrinsic(Intrinsic.CANONICALIZE, value.type(), value);
    }

    /** The {@code minnum} or {@code maxnum} that goes with a call of any kind of minimum or maximum. */
    public static Value extremum(Builder b, Instruction call, Value x, Value y) {
        return b.intrinsic(isMinimum(call) ? Intrinsic.MINNUM : Intrinsic.MAXNUM, x.type(), x, y);
    }

    /** NaN if either argument of the call is, and else {@code result}. */
    public static Value propagatingNan(Builder b, Instruction call, Value result) {
        if (call.has(Flags.NNAN)) {
            return result;
        }
        return b.select(
                b.fcmp(Predicate.FORD, call.operand(0), call.operand(1)), result, b.floating(call.type(), Double.NaN));
    }

    private static boolean isMinimum(Instruction call) {
        return call.is(Intrinsic.MINIMUM) || call.is(Intrinsic.MINIMUMNUM);
    }

    /** Equal numbers differ at most in their sign bits. */
    private static Value withOrderedZeros(Builder b, Instruction call, Value x, Value y) {
        Value result = extremum(b, call, x, y);
        if (call.has(Flags.NSZ)) {
            return result;
        }
        Value merged =
                b.binary(isMinimum(call) ? Opcode.OR : Opcode.AND, Scalars.toInteger(b, x), Scalars.toInteger(b, y));
        return b.select(b.fcmp(Predicate.FOEQ, x, y), b.bitcast(merged, x.type()), result);
    }

    private static Value round(Builder b, Value x) {
        Type type = x.type();
        Value whole = b.intrinsic(Intrinsic.TRUNC, type, x);
        Value roundsAway = b.fcmp(Predicate.FOGE, abs(b, b.fsub(x, whole)), b.floating(type, 0.5));
        Value step = b.select(roundsAway, b.floating(type, 1), b.zero(type));
        return b.fadd(whole, b.intrinsic(Intrinsic.COPYSIGN, type, step, x));
    }

    private static Value splitAtPoint(Builder b, Instruction call) {
        Value x = call.operand(0);
        Value whole = b.intrinsic(Intrinsic.TRUNC, x.type(), x);
        Value fraction = b.select(b.fcmp(Predicate.FOEQ, x, whole), b.zero(x.type()), b.fsub(x, whole));
        return Scalars.pair(b, call.type(), b.intrinsic(Intrinsic.COPYSIGN, x.type(), fraction, x), whole);
    }

    /** The bounds are powers of two, which a format holds exactly or else rounds to infinity. */
    private static Value saturate(Builder b, Value x, Type type, boolean signed) {
        int bits = type.scalar().bits();
        double bound = Math.scalb(1.0, signed ? bits - 1 : bits);
        Value result = b.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, x, type);
        Value tooLarge = b.fcmp(Predicate.FOGE, x, b.floating(x.type(), bound));
        result = b.select(tooLarge, signed ? Scalars.signedMaximum(b, type) : b.constant(type, -1), result);
        if (!signed) {
            return b.select(b.fcmp(Predicate.FOGT, x, b.zero(x.type())), result, b.zero(type));
        }
        result = b.select(b.fcmp(Predicate.FOLE, x, b.floating(x.type(), -bound)), Scalars.signBit(b, type), result);
        return b.select(b.fcmp(Predicate.FORD, x, x), result, b.zero(type));
    }

    /** By repeated squaring. */
    private static Value power(Builder b, Instruction call) {
        Type type = call.type();
        Value one = b.floating(type, 1);
        Value exponent = call.operand(1);
        if (exponent instanceof ConstantInt constant) {
            b.setFastMath(call.flags());
            Value product = one;
            Value square = call.operand(0);
            for (long rest = Math.abs(constant.signedValue()); rest != 0; rest >>>= 1) {
                if ((rest & 1) != 0) {
                    product = product == one ? square : b.fmul(product, square);
                }
                square = rest == 1 ? square : b.fmul(square, square);
            }
            return constant.isNegative() ? b.fdiv(one, product) : product;
        }
        Value magnitude = b.intrinsic(Intrinsic.ABS, exponent.type(), exponent, b.bool(false));
        Flow.Repeat loop = Flow.repeat(b, call, "power");
        Instruction rest = loop.variable(magnitude);
        Instruction square = loop.variable(call.operand(0));
        Instruction partial = loop.variable(one);
        Value product = b.select(b.trunc(rest, Type.I1), b.fmul(partial, square), partial);
        Value nextRest = b.lshr(rest, 1);
        loop.assign(rest, nextRest);
        loop.assign(square, b.fmul(square, square));
        loop.assign(partial, product);
        loop.repeatWhile(b.icmp(Predicate.NE, nextRest, 0));
        return b.select(b.icmp(Predicate.SLT, exponent, 0), b.fdiv(one, product), product);
    }

    /** Rounds to nearest, and steps to the neighbouring encoding if that went the wrong way. */
    private static Value roundInDirection(Builder b, Instruction call) {
        String mode =
                call.operand(1) instanceof MetadataOperand operand && operand.metadata() instanceof Metadata.Text text
                        ? text.text()
                        : "";
        Value x = call.operand(0);
        Value nearest = b.fptrunc(x, call.type());
        if (mode.equals("round.tonearest")) {
            return nearest;
        }
        Value back = b.fpext(nearest, x.type());
        Value wrong = switch (mode) {
            case "round.upward" -> b.fcmp(Predicate.FOLT, back, x);
            case "round.downward" -> b.fcmp(Predicate.FOGT, back, x);
            case "round.towardzero" -> b.fcmp(Predicate.FOGT, abs(b, back), abs(b, x));
            default -> throw call.error("llvm.fptrunc.round cannot round as '" + mode + "'");
        };
        return b.select(wrong, stepTowards(b, nearest, back, x), nearest);
    }

    /** The neighbour of {@code rounded} on the side of {@code exact}; {@code back} is {@code rounded} in that type. */
    static Value stepTowards(Builder b, Value rounded, Value back, Value exact) {
        Value bits = Scalars.toInteger(b, rounded);
        Value outwards = b.fcmp(Predicate.FOGT, abs(b, exact), abs(b, back));
        Value step = b.select(outwards, b.constant(bits.type(), 1), b.constant(bits.type(), -1));
        return b.bitcast(b.add(bits, step), rounded.type());
    }
}
