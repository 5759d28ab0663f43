package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.FloatFields;
import dev.wavesmith.optimizer.legalize.Scalars;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code fdiv} and {@code llvm.sqrt} correctly rounded, as they are in the IR unless a flag or {@code !fpmath}
 * says otherwise, on a device that may be off by a few units in the last place. The device estimates the significand;
 * its remainder is exact in integers that wrap, corrects it, and tells whether it was exact. So the result depends
 * neither on a fused multiply-add nor on the device keeping subnormal numbers.
 *
 * <p>For {@code float} and {@code double}, and vectors of them. The estimates are marked {@code afn}.
 */
public final class CorrectRounding implements Expansion {

    /** Vulkan promises a {@code double} only the 22 bits of a {@code float}. Each of Newton's steps doubles them. */
    private static final int DOUBLE_REFINEMENTS = 2;

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.FDIV || opcode == Opcode.CALL;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        Type type = instruction.type();
        if (!FloatFields.needsCorrectRounding(instruction)
                || (type.scalar() != Type.FLOAT && type.scalar() != Type.DOUBLE)) {
            return null;
        }
        Encoding encoding = new Encoding(b, type);
        Value first = Scalars.toInteger(b, instruction.operand(0));
        return b.bitcast(
                instruction.is(Opcode.FDIV)
                        ? encoding.divide(first, Scalars.toInteger(b, instruction.operand(1)))
                        : encoding.root(first),
                type);
    }

    /** A finite number that is not zero. The significand has its leading one, and the exponent its bias. */
    private record Parts(Value significand, Value exponent) {}

    /** Computes on the bits of one format. */
    private static final class Encoding {
        private final Builder b;
        private final Type floats;
        private final Type integers;
        private final int width;
        private final int fractionBits;
        private final int precision;
        private final long bias;
        private final long infinity;

        Encoding(Builder b, Type floats) {
            this.b = b;
            this.floats = floats;
            integers = Scalars.integerLike(b, floats);
            width = floats.scalar().bits();
            fractionBits = ((FloatType) floats.scalar()).fractionBits();
            precision = fractionBits + 1;
            bias = (1L << (width - precision - 1)) - 1;
            infinity = (2 * bias + 1) << fractionBits;
        }

        Value divide(Value dividend, Value divisor) {
            Value x = magnitude(dividend);
            Value y = magnitude(divisor);
            Value isZero = b.or(b.icmp(Predicate.EQ, x, 0), b.icmp(Predicate.EQ, y, infinity));
            Value isInfinite = b.or(b.icmp(Predicate.EQ, y, 0), b.icmp(Predicate.EQ, x, infinity));
            Value isNan = b.or(b.and(isZero, isInfinite), b.icmp(Predicate.UGT, larger(x, y), infinity));
            Value result = quotient(unpack(x), unpack(y));
            result = b.select(isZero, constant(0), b.select(isInfinite, constant(infinity), result));
            Value sign = b.and(b.xor(dividend, divisor), Scalars.signBit(b, integers));
            return b.select(isNan, quietNan(), b.or(result, sign));
        }

        private Value quotient(Parts x, Parts y) {
            Value doubling = b.zext(b.icmp(Predicate.ULT, x.significand(), y.significand()), integers);
            Value reciprocal = reciprocal(toFloat(y.significand(), constant(0)));
            Value guess = toSignificand(b.fmul(toFloat(x.significand(), doubling), reciprocal));
            Value dividend = b.shl(x.significand(), b.add(doubling, precision));
            Value step = steps(b.sub(dividend, b.mul(guess, y.significand())), reciprocal, -fractionBits);
            Value nearest = b.add(guess, step);
            Value exponent = b.add(b.sub(b.sub(x.exponent(), y.exponent()), doubling), bias);
            return pack(nearest, b.sub(dividend, b.mul(nearest, y.significand())), exponent);
        }

        Value root(Value bits) {
            Parts x = unpack(magnitude(bits));
            Value twiceExponent = b.add(x.exponent(), bias);
            Value doubling = b.and(twiceExponent, 1);
            Value radicand = toFloat(x.significand(), doubling);
            Value inverse = inverseRoot(radicand);
            Value guess = toSignificand(b.fmul(radicand, inverse));
            Value square = b.shl(x.significand(), b.add(doubling, precision + 1));
            Value nearest = b.add(guess, steps(b.sub(square, b.mul(guess, guess)), inverse, -precision - 1));
            Value result = pack(nearest, b.sub(square, b.mul(nearest, nearest)), b.lshr(twiceExponent, 1));
            Value isOwnRoot = b.or(b.icmp(Predicate.EQ, magnitude(bits), 0), b.icmp(Predicate.EQ, bits, infinity));
            return b.select(isOwnRoot, bits, b.select(b.icmp(Predicate.UGT, bits, infinity), quietNan(), result));
        }

        private Value reciprocal(Value y) {
            Value estimate = b.fdiv(number(1), y).addFlags(Flags.AFN);
            for (int step = 0; step < refinements(); step++) {
                estimate = b.fadd(estimate, b.fmul(estimate, b.fsub(number(1), b.fmul(y, estimate))));
            }
            return estimate;
        }

        private Value inverseRoot(Value x) {
            Value root = b.intrinsic(Intrinsic.SQRT, floats, x).addFlags(Flags.AFN);
            Value estimate = b.fdiv(number(1), root).addFlags(Flags.AFN);
            for (int step = 0; step < refinements(); step++) {
                Value error = b.fsub(number(1), b.fmul(b.fmul(x, estimate), estimate));
                estimate = b.fadd(estimate, b.fmul(b.fmul(estimate, number(0.5)), error));
            }
            return estimate;
        }

        private int refinements() {
            return width == Double.SIZE ? DOUBLE_REFINEMENTS : 0;
        }

        /** The whole number that is nearest to a remainder, times a factor, times a power of two. */
        private Value steps(Value remainder, Value factor, int power) {
            Value share = b.fmul(b.fmul(b.sitofp(remainder, floats), factor), number(Math.scalb(1.0, power)));
            return b.fptosi(b.intrinsic(Intrinsic.FLOOR, floats, b.fadd(share, number(0.5))), integers);
        }

        private Parts unpack(Value magnitude) {
            Value zeros = b.intrinsic(Intrinsic.CTLZ, integers, magnitude, b.bool(false));
            Value shift = larger(b.add(zeros, precision - width), constant(0));
            Value normal = b.shl(magnitude, shift);
            return new Parts(b.or(fraction(normal), 1L << fractionBits), b.sub(b.lshr(normal, fractionBits), shift));
        }

        /**
         * Rounds to nearest even.
         *
         * @param nearest a significand with one more bit, less than one away from the true one
         * @param remainder what has the sign of the true significand less {@code nearest}
         */
        private Value pack(Value nearest, Value remainder, Value exponent) {
            Value floor = b.add(nearest, b.ashr(remainder, width - 1));
            Value sticky = b.or(b.shl(floor, 1), b.zext(b.icmp(Predicate.NE, remainder, 0), integers));
            Value dropped = clamp(b.sub(constant(3), exponent), 2, precision + 3);
            Value belowHalf = b.add(b.shl(constant(1), b.add(dropped, -1)), -1);
            Value rounded = b.lshr(b.add(b.add(sticky, belowHalf), b.and(b.lshr(sticky, dropped), 1)), dropped);
            // The leading one, and any carry out of it, count towards the exponent.
            Value bits = b.add(b.shl(clamp(b.add(exponent, -1), 0, 2 * bias), fractionBits), rounded);
            return b.intrinsic(Intrinsic.UMIN, integers, bits, constant(infinity));
        }

        /** A significand as a number from 1 up to 2, doubled so many times. */
        private Value toFloat(Value significand, Value doublings) {
            return b.bitcast(b.or(fraction(significand), b.shl(b.add(doublings, bias), fractionBits)), floats);
        }

        private Value toSignificand(Value number) {
            return b.fptosi(b.fmul(number, number(Math.scalb(1.0, precision))), integers);
        }

        private Value fraction(Value bits) {
            return b.and(bits, (1L << fractionBits) - 1);
        }

        private Value magnitude(Value bits) {
            return b.and(bits, Scalars.signedMaximum(b, integers));
        }

        private Value clamp(Value value, long low, long high) {
            return b.intrinsic(Intrinsic.SMIN, integers, larger(value, constant(low)), constant(high));
        }

        private Value larger(Value first, Value second) {
            return b.intrinsic(Intrinsic.SMAX, integers, first, second);
        }

        private Value quietNan() {
            return constant(infinity | 1L << (fractionBits - 1));
        }

        private Value constant(long bits) {
            return b.constant(integers, bits);
        }

        private Value number(double value) {
            return b.floating(floats, value);
        }
    }
}
