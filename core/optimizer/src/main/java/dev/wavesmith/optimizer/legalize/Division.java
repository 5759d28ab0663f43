package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reduces scalar division and remainder to those of {@code i32} and {@code i64} by a divisor that is not constant.
 * Constants become multiplications (Granlund and Montgomery, "Division by invariant integers using multiplication",
 * 1994), and more than 64 bits are divided one bit at a time.
 */
public final class Division implements Expansion {
    private final SignificantBits significantBits;

    public Division(SignificantBits significantBits) {
        this.significantBits = significantBits;
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isDivision();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction division) {
        if (!division.opcode().isDivision()) {
            return null;
        }
        Value dividend = division.operand(0);
        Value divisor = division.operand(1);
        if (Scalars.isZero(divisor) || divisor instanceof Undefined) {
            return b.poison(division.type());
        }
        boolean signed = isSigned(division);
        boolean byPowerOfTwo = divisor instanceof ConstantInt constant
                && magnitude(constant, signed).bitCount() == 1;
        int bits = division.type().bits();
        if (signed && significantBits.of(dividend, false) < bits && significantBits.of(divisor, false) < bits) {
            return b.binary(isRemainder(division) ? Opcode.UREM : Opcode.UDIV, dividend, divisor);
        }
        // The quotient of the least number by -1 takes one more bit.
        int needed =
                Math.max(significantBits.of(dividend, signed) + (signed ? 1 : 0), significantBits.of(divisor, signed));
        Type type = Math.min(bits, needed) <= Words.BITS ? Type.I32 : Type.I64;
        if (!byPowerOfTwo && Math.min(bits, needed) > Long.SIZE) {
            return signed ? byMagnitudes(b, division) : bitByBit(b, division);
        }
        if (!byPowerOfTwo && type != division.type()) {
            Value result =
                    b.binary(division.opcode(), resize(b, dividend, type, signed), resize(b, divisor, type, signed));
            return resize(b, result, division.type(), signed);
        }
        return divisor instanceof ConstantInt constant ? byConstant(b, division, constant) : null;
    }

    public static boolean isSigned(Instruction division) {
        return division.is(Opcode.SDIV) || division.is(Opcode.SREM);
    }

    public static boolean isRemainder(Instruction division) {
        return division.is(Opcode.UREM) || division.is(Opcode.SREM);
    }

    private static BigInteger magnitude(ConstantInt constant, boolean signed) {
        return signed ? constant.signedBigValue().abs() : constant.unsignedBigValue();
    }

    private static Value resize(Builder b, Value value, Type type, boolean signed) {
        if (!signed) {
            return Scalars.resize(b, value, type);
        }
        return value instanceof ConstantInt constant
                ? b.constants().integer(type, constant.signedBigValue())
                : b.sextOrTrunc(value, type);
    }

    /** A signed division or remainder, by the unsigned one. */
    public static Value byMagnitudes(Builder b, Instruction division) {
        Type type = division.type();
        Value dividend = division.operand(0);
        Value divisor = division.operand(1);
        Value result = b.binary(
                isRemainder(division) ? Opcode.UREM : Opcode.UDIV,
                b.intrinsic(Intrinsic.ABS, type, dividend, b.bool(false)),
                b.intrinsic(Intrinsic.ABS, type, divisor, b.bool(false)));
        Value sign = IntegerIntrinsics.signOf(b, isRemainder(division) ? dividend : b.xor(dividend, divisor));
        return IntegerIntrinsics.negateIf(b, result, sign);
    }

    /** The high half of the unsigned product of two {@code i32} or two {@code i64}. */
    public static Value multiplyHigh(Builder b, Value left, Value right) {
        int bits = left.type().bits();
        Type wide = b.types().integer(2 * bits);
        return b.trunc(b.lshr(b.mul(Scalars.resize(b, left, wide), Scalars.resize(b, right, wide)), bits), left.type());
    }

    private Value byConstant(Builder b, Instruction division, ConstantInt constant) {
        Value dividend = division.operand(0);
        boolean signed = isSigned(division);
        BigInteger divisor = magnitude(constant, signed);
        if (division.is(Opcode.UREM) && divisor.bitCount() == 1) {
            return b.and(dividend, Scalars.constant(b, division.type(), divisor.subtract(BigInteger.ONE)));
        }
        Value quotient = signed
                ? signedQuotient(b, dividend, divisor, division.has(Flags.EXACT))
                : unsignedQuotient(b, dividend, divisor, significantBits.of(dividend, false));
        if (isRemainder(division)) {
            Value multiple = divisor.bitCount() == 1
                    ? Scalars.shl(b, quotient, divisor.getLowestSetBit())
                    : b.mul(quotient, Scalars.constant(b, division.type(), divisor));
            return b.sub(dividend, multiple);
        }
        return signed && constant.isNegative() ? b.neg(quotient) : quotient;
    }

    /** {@code x / divisor} is {@code x * factor >> (bits + shift)}. */
    private record Magic(BigInteger factor, int shift) {
        /** The least factor that is right for every x up to 2 to the {@code dividendBits}. */
        static Magic of(BigInteger divisor, int bits, int dividendBits) {
            for (int shift = 0; ; shift++) {
                BigInteger power = BigInteger.ONE.shiftLeft(bits + shift);
                BigInteger factor = power.divide(divisor).add(BigInteger.ONE);
                if (factor.multiply(divisor)
                                .subtract(power)
                                .shiftLeft(dividendBits)
                                .compareTo(power)
                        <= 0) {
                    return new Magic(factor, shift);
                }
            }
        }
    }

    private static Value unsignedQuotient(Builder b, Value dividend, BigInteger divisor, int dividendBits) {
        Type type = dividend.type();
        int twos = divisor.getLowestSetBit();
        if (divisor.bitCount() == 1) {
            return Scalars.lshr(b, dividend, twos);
        }
        if (divisor.bitLength() >= dividendBits) {
            return b.zext(b.icmp(Predicate.UGE, dividend, Scalars.constant(b, type, divisor)), type);
        }
        Magic magic = Magic.of(divisor, type.bits(), dividendBits);
        boolean fits = magic.factor().bitLength() <= type.bits();
        if (!fits && twos > 0) {
            return unsignedQuotient(b, b.lshr(dividend, twos), divisor.shiftRight(twos), dividendBits - twos);
        }
        Value high = multiplyHigh(b, dividend, Scalars.constant(b, type, magic.factor()));
        if (fits) {
            return Scalars.lshr(b, high, magic.shift());
        }
        // The factor lost its top bit, so the dividend is added in, by a mean that cannot overflow.
        return Scalars.lshr(b, b.add(b.lshr(b.sub(dividend, high), 1), high), magic.shift() - 1);
    }

    private Value signedQuotient(Builder b, Value dividend, BigInteger divisor, boolean exact) {
        Type type = dividend.type();
        int bits = type.bits();
        if (divisor.bitCount() == 1) {
            int shift = divisor.getLowestSetBit();
            if (exact || shift == 0) {
                return Scalars.ashr(b, dividend, shift);
            }
            Value sign = shift == 1 ? dividend : IntegerIntrinsics.signOf(b, dividend);
            return b.ashr(b.add(dividend, b.lshr(sign, bits - shift)), shift);
        }
        Magic magic = Magic.of(divisor, bits, significantBits.of(dividend, true) - 1);
        Constant factor = Scalars.constant(b, type, magic.factor());
        Value high;
        if (bits == Words.BITS) {
            high = Words.high(
                    b, b.mul(b.sext(dividend, Type.I64), magic.factor().intValue()));
            high = magic.factor().bitLength() == bits ? b.add(high, dividend) : high;
        } else {
            high = b.sub(multiplyHigh(b, dividend, factor), b.and(IntegerIntrinsics.signOf(b, dividend), factor));
        }
        return b.add(Scalars.ashr(b, high, magic.shift()), b.lshr(dividend, bits - 1));
    }

    /** The dividend moves left into the remainder, and the quotient follows it in. */
    private static Value bitByBit(Builder b, Instruction division) {
        Type type = division.type();
        Value divisor = division.operand(1);
        Flow.Repeat loop = Flow.repeat(b, division, "divide");
        Instruction roundsLeft = loop.variable(b.i32(type.bits()));
        Instruction quotient = loop.variable(division.operand(0));
        Instruction remainder = loop.variable(b.zero(type));
        Value extended = b.or(b.shl(remainder, 1), b.lshr(quotient, type.bits() - 1));
        Value fits = b.icmp(Predicate.UGE, extended, divisor);
        Value nextRemainder = b.select(fits, b.sub(extended, divisor), extended);
        Value nextQuotient = b.or(b.shl(quotient, 1), b.zext(fits, type));
        Value nextRoundsLeft = b.add(roundsLeft, -1);
        loop.assign(roundsLeft, nextRoundsLeft);
        loop.assign(quotient, nextQuotient);
        loop.assign(remainder, nextRemainder);
        loop.repeatWhile(b.icmp(Predicate.NE, nextRoundsLeft, 0));
        return isRemainder(division) ? nextRemainder : nextQuotient;
    }
}
