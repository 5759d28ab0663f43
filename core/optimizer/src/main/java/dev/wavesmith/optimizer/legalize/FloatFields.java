package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** Exact operations on scalar floats, through their sign, exponent and fraction, for a target without them. */
public final class FloatFields {
    /** What OpenCL and Vulkan allow a division of single precision. */
    private static final double DEVICE_ULPS = 2.5;

    private FloatFields() {}

    /** Whether an instruction is a division or a root that must be correctly rounded. */
    public static boolean needsCorrectRounding(Instruction instruction) {
        if (!instruction.is(Opcode.FDIV) && !instruction.is(Intrinsic.SQRT)) {
            return false;
        }
        MetadataNode accuracy = instruction.metadata("fpmath");
        return !instruction.has(Flags.AFN)
                && !(instruction.is(Opcode.FDIV) && instruction.has(Flags.ARCP))
                && !(accuracy != null
                        && accuracy.value(0) instanceof ConstantFloat ulps
                        && ulps.value() >= DEVICE_ULPS);
    }

    public static Value copySign(Builder b, Value magnitude, Value sign) {
        Type bits = Scalars.integerLike(b, magnitude.type());
        Value joined = b.or(
                b.and(b.bitcast(magnitude, bits), Scalars.signedMaximum(b, bits)),
                b.and(b.bitcast(sign, bits), Scalars.signBit(b, bits)));
        return b.bitcast(joined, magnitude.type());
    }

    /** {@code llvm.ldexp}. Multiplies by three powers of two, of which the last does all the rounding. */
    public static Value scale(Builder b, Value x, Value exponent) {
        Type type = x.type();
        if (type == Type.HALF) {
            return b.fptrunc(scale(b, b.fpext(x, Type.FLOAT), exponent), type);
        }
        int bias = bias(type);
        Value wide = exponent.type().bits() < Integer.SIZE ? b.sext(exponent, Type.I32) : exponent;
        Value left = b.trunc(clamp(b, wide, -3 * bias, 3 * bias), Type.I32);
        Value result = x;
        for (int step = 0; step < 2; step++) {
            Value down =
                    b.select(b.icmp(Predicate.SLT, left, 1 - bias), b.i32(2 - bias + fractionBits(type)), b.i32(0));
            Value part = b.select(b.icmp(Predicate.SGT, left, bias), b.i32(bias), down);
            result = b.fmul(result, powerOfTwo(b, type, part));
            left = b.sub(left, part);
        }
        return b.fmul(result, powerOfTwo(b, type, clamp(b, left, 1 - bias, bias)));
    }

    /** {@code llvm.frexp}, whose result has the type {@code pair}. */
    public static Value split(Builder b, Value x, Type pair) {
        Type type = x.type();
        int fractionBits = fractionBits(type);
        int bias = bias(type);
        long allOnes = 2L * bias + 1;
        Value isSubnormal = b.icmp(Predicate.EQ, b.and(Scalars.toInteger(b, x), allOnes << fractionBits), 0);
        Value normal = b.select(isSubnormal, b.fmul(x, b.floating(type, Math.scalb(1.0, fractionBits))), x);
        Value bits = Scalars.toInteger(b, normal);
        Value field = b.trunc(b.and(b.lshr(bits, fractionBits), allOnes), Type.I32);
        Value isSpecial = b.or(b.icmp(Predicate.EQ, field, 0), b.icmp(Predicate.EQ, field, allOnes));
        Value fraction = b.bitcast(b.or(b.and(bits, ~(allOnes << fractionBits)), (bias - 1L) << fractionBits), type);
        Value exponent = b.sub(field, b.select(isSubnormal, b.i32(bias - 1 + fractionBits), b.i32(bias - 1)));
        return Scalars.pair(
                b,
                pair,
                b.select(isSpecial, x, fraction),
                b.sextOrTrunc(b.select(isSpecial, b.i32(0), exponent), pair.elementType(1)));
    }

    private static Value clamp(Builder b, Value value, int low, int high) {
        Type type = value.type();
        return b.intrinsic(
                Intrinsic.SMIN,
                type,
                b.intrinsic(Intrinsic.SMAX, type, value, b.constant(type, low)),
                b.constant(type, high));
    }

    private static Value powerOfTwo(Builder b, Type type, Value exponent) {
        Value field = b.zext(b.add(exponent, bias(type)), Scalars.integerLike(b, type));
        return b.bitcast(b.shl(field, fractionBits(type)), type);
    }

    private static int bias(Type type) {
        return (1 << (type.bits() - fractionBits(type) - 2)) - 1;
    }

    private static int fractionBits(Type type) {
        return ((FloatType) type).fractionBits();
    }
}
