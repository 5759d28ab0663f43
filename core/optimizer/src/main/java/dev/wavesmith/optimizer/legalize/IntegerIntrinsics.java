package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Writes integer intrinsics of any width, on scalars or vectors, with plain instructions and with one another. */
public final class IntegerIntrinsics implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Opcode.CALL) || call.argumentCount() == 0) {
            return null;
        }
        Value x = call.operand(0);
        Value y = call.operand(1);
        Type type = x.type();
        return switch (call.intrinsic()) {
            case SMIN -> b.select(b.icmp(Predicate.SLT, x, y), x, y);
            case SMAX -> b.select(b.icmp(Predicate.SGT, x, y), x, y);
            case UMIN -> b.select(b.icmp(Predicate.ULT, x, y), x, y);
            case UMAX -> b.select(b.icmp(Predicate.UGT, x, y), x, y);
            case ABS -> negateIf(b, x, signOf(b, x));
            case SCMP -> threeWay(b, call, Predicate.SLT);
            case UCMP -> threeWay(b, call, Predicate.ULT);
            case FSHL, FSHR -> funnelShift(b, call);
            case BSWAP -> reverse(b, x, Byte.SIZE);
            case BITREVERSE -> reverse(b, x, 1);
            case UADD_WITH_OVERFLOW -> {
                Value sum = b.add(x, y);
                yield Scalars.pair(b, call.type(), sum, b.icmp(Predicate.ULT, sum, x));
            }
            case USUB_WITH_OVERFLOW -> Scalars.pair(b, call.type(), b.sub(x, y), b.icmp(Predicate.ULT, x, y));
            case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> {
                Instruction result = call.is(Intrinsic.SADD_WITH_OVERFLOW) ? b.add(x, y) : b.sub(x, y);
                yield Scalars.pair(b, call.type(), result, signedOverflow(b, result));
            }
            case UMUL_WITH_OVERFLOW -> multiply(b, call, Opcode.ZEXT);
            case SMUL_WITH_OVERFLOW -> multiply(b, call, Opcode.SEXT);
            case UADD_SAT -> b.add(b.intrinsic(Intrinsic.UMIN, type, x, b.not(y)), y);
            case USUB_SAT -> b.sub(b.intrinsic(Intrinsic.UMAX, type, x, y), y);
            case SADD_SAT, SSUB_SAT -> {
                Instruction result = call.is(Intrinsic.SADD_SAT) ? b.add(x, y) : b.sub(x, y);
                yield b.select(signedOverflow(b, result), limitWithSignOf(b, x), result);
            }
            case USHL_SAT -> {
                Value shifted = b.shl(x, y);
                yield b.select(b.icmp(Predicate.EQ, b.lshr(shifted, y), x), shifted, b.constant(type, -1));
            }
            case SSHL_SAT -> {
                Value shifted = b.shl(x, y);
                yield b.select(b.icmp(Predicate.EQ, b.ashr(shifted, y), x), shifted, limitWithSignOf(b, x));
            }
            default -> null;
        };
    }

    /** All ones for a negative number, and else zero. */
    public static Value signOf(Builder b, Value value) {
        return Scalars.ashr(b, value, value.type().scalar().bits() - 1);
    }

    /** Negates a value if {@code sign} is all ones. */
    public static Value negateIf(Builder b, Value value, Value sign) {
        return b.sub(b.xor(value, sign), sign);
    }

    private static Value limitWithSignOf(Builder b, Value value) {
        return b.xor(signOf(b, value), Scalars.signedMaximum(b, value.type()));
    }

    /** Without overflow, a sum falls below its first term exactly when the second is negative. */
    private static Value signedOverflow(Builder b, Instruction result) {
        Predicate lowers = result.is(Opcode.ADD) ? Predicate.SLT : Predicate.SGT;
        return b.xor(b.icmp(lowers, result.operand(1), 0), b.icmp(Predicate.SLT, result, result.operand(0)));
    }

    private static Value threeWay(Builder b, Instruction call, Predicate less) {
        Value above = b.zext(b.icmp(less, call.operand(1), call.operand(0)), call.type());
        return b.select(b.icmp(less, call.operand(0), call.operand(1)), b.constant(call.type(), -1), above);
    }

    private static Value multiply(Builder b, Instruction call, Opcode extension) {
        Type type = call.operand(0).type();
        Type wide = type.withScalar(b.types().integer(2 * type.scalar().bits()));
        Value product = b.mul(b.cast(extension, call.operand(0), wide), b.cast(extension, call.operand(1), wide));
        Value low = b.trunc(product, type);
        Value high = b.trunc(b.lshr(product, type.scalar().bits()), type);
        return Scalars.pair(
                b,
                call.type(),
                low,
                b.icmp(Predicate.NE, high, extension == Opcode.SEXT ? signOf(b, low) : b.zero(type)));
    }

    private static Value funnelShift(Builder b, Instruction call) {
        Value high = call.operand(0);
        Value low = call.operand(1);
        Type type = call.type();
        int bits = type.scalar().bits();
        boolean left = call.is(Intrinsic.FSHL);
        if (bits == 1) {
            return left ? high : low;
        }
        if (call.operand(2) instanceof ConstantInt constant) {
            int amount =
                    constant.unsignedBigValue().mod(BigInteger.valueOf(bits)).intValue();
            if (amount == 0) {
                return left ? high : low;
            }
            int up = left ? amount : bits - amount;
            return b.or(b.shl(high, up), b.lshr(low, bits - up));
        }
        Value amount = Integer.bitCount(bits) == 1
                ? b.and(call.operand(2), bits - 1)
                : b.urem(call.operand(2), b.constant(type, bits));
        // The other shift goes in two steps, so that neither is by the whole width.
        Value rest = b.sub(b.constant(type, bits - 1), amount);
        return left
                ? b.or(b.shl(high, amount), b.lshr(b.lshr(low, 1), rest))
                : b.or(b.shl(b.shl(high, 1), rest), b.lshr(low, amount));
    }

    /** Reverses the order of groups of bits, by swapping halves, then quarters, and so on. */
    private static Value reverse(Builder b, Value value, int groupBits) {
        Type type = value.type();
        int bits = type.scalar().bits();
        int padded = bits == 1 ? 1 : Integer.highestOneBit(bits - 1) * 2;
        Value result = b.zext(value, type.withScalar(b.types().integer(padded)));
        for (int distance = padded / 2; distance >= groupBits; distance /= 2) {
            BigInteger lower = Scalars.mask(padded)
                    .divide(BigInteger.ONE.shiftLeft(distance).add(BigInteger.ONE));
            Constant mask = Scalars.constant(b, result.type(), lower);
            result = b.or(b.shl(b.and(result, mask), distance), b.and(b.lshr(result, distance), mask));
        }
        return b.trunc(Scalars.lshr(b, result, padded - bits), type);
    }
}
