package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code float} or {@code double} and scalar integers of more than 32 bits, with the conversions of
 * {@code i32} and {@code ldexp}. Results are correctly rounded.
 */
public final class WideConversions implements Expansion {
    private static final double WORD_RANGE = 0x1p32;

    private final SignificantBits significantBits;

    public WideConversions(SignificantBits significantBits) {
        this.significantBits = significantBits;
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isCast();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction cast) {
        return switch (cast.opcode()) {
            case SITOFP, UITOFP ->
                cast.operand(0).type().bits() > Words.BITS
                        ? toFloat(b, cast.operand(0), cast.type(), cast.is(Opcode.SITOFP))
                        : null;
            case FPTOSI, FPTOUI ->
                cast.type().bits() > Words.BITS
                        ? toInteger(b, cast.operand(0), cast.type(), cast.is(Opcode.FPTOSI))
                        : null;
            default -> null;
        };
    }

    private static Value scale(Builder b, Value number, Value exponent) {
        return b.intrinsic(Intrinsic.LDEXP, number.type(), number, exponent);
    }

    private Value toFloat(Builder b, Value integer, Type type, boolean signed) {
        Opcode conversion = signed ? Opcode.SITOFP : Opcode.UITOFP;
        if (significantBits.of(integer, signed) <= Words.BITS) {
            return b.cast(conversion, b.trunc(integer, Type.I32), type);
        }
        if (integer.type().bits() > Long.SIZE) {
            return widestToFloat(b, integer, type, signed);
        }
        Value value = b.cast(signed ? Opcode.SEXT : Opcode.ZEXT, integer, Type.I64);
        Value high = Words.high(b, value);
        if (type == Type.DOUBLE) {
            Value upper = b.cast(conversion, high, type);
            return b.intrinsic(Intrinsic.FMA, type, upper, b.f64(WORD_RANGE), b.uitofp(Words.low(b, value), type));
        }
        // Normalizes into the high word, whose last bit then says whether any lower one is set.
        Value significant = signed ? Words.high(b, b.xor(value, b.shl(value, 1))) : high;
        Value spare = b.intrinsic(Intrinsic.CTLZ, Type.I32, significant, b.bool(false));
        Value normalized = b.shl(value, b.zext(spare, Type.I64));
        Value sticky = b.intrinsic(Intrinsic.UMIN, Type.I32, Words.low(b, normalized), b.i32(1));
        Value top = b.cast(conversion, b.or(Words.high(b, normalized), sticky), type);
        return scale(b, top, b.sub(b.i32(Words.BITS), spare));
    }

    private static Value widestToFloat(Builder b, Value integer, Type type, boolean signed) {
        Type wide = integer.type();
        Value magnitude = signed ? b.intrinsic(Intrinsic.ABS, wide, integer, b.bool(false)) : integer;
        Value spare = b.trunc(b.intrinsic(Intrinsic.CTLZ, wide, b.or(magnitude, 1), b.bool(true)), Type.I32);
        Value normalized = b.shl(magnitude, b.zext(spare, wide));
        Type top = type == Type.DOUBLE ? Type.I64 : Type.I32;
        int dropped = wide.bits() - top.bits();
        Value sticky = b.icmp(Predicate.NE, Scalars.zeroExtendFrom(b, normalized, dropped), 0);
        Value leading = b.or(b.trunc(b.lshr(normalized, dropped), top), b.zext(sticky, top));
        Value result = scale(b, b.uitofp(leading, type), b.sub(b.i32(dropped), spare));
        return signed ? b.select(b.icmp(Predicate.SLT, integer, 0), b.fneg(result), result) : result;
    }

    private static Value toInteger(Builder b, Value number, Type type, boolean signed) {
        Type format = number.type();
        if (number instanceof Instruction extension
                && extension.is(Opcode.FPEXT)
                && extension.operand(0).type() == Type.HALF) {
            return b.sext(b.fptosi(number, Type.I32), type);
        }
        if (type.bits() > Long.SIZE) {
            return toWidest(b, number, type, signed);
        }
        // The low word of a negative number has more digits than float holds, so that goes by its magnitude.
        boolean byMagnitude = signed && format == Type.FLOAT;
        Value whole = b.intrinsic(Intrinsic.TRUNC, format, number);
        whole = byMagnitude ? FloatIntrinsics.abs(b, whole) : whole;
        Value upper = b.intrinsic(Intrinsic.FLOOR, format, b.fmul(whole, b.floating(format, 1 / WORD_RANGE)));
        Value lower = b.intrinsic(Intrinsic.FMA, format, upper, b.floating(format, -WORD_RANGE), whole);
        Value high = signed && !byMagnitude ? b.fptosi(upper, Type.I32) : b.fptoui(upper, Type.I32);
        Value result = Words.join(b, b.fptoui(lower, Type.I32), high);
        if (byMagnitude) {
            Value sign = IntegerIntrinsics.signOf(b, b.bitcast(number, Type.I32));
            result = IntegerIntrinsics.negateIf(b, result, Words.join(b, sign, sign));
        }
        return b.trunc(result, type);
    }

    /** Converts the leading 64 bits, and shifts them into place. */
    private static Value toWidest(Builder b, Value number, Type type, boolean signed) {
        Value split = b.intrinsic(Intrinsic.FREXP, b.types().struct(number.type(), Type.I32), number);
        Value excess = b.intrinsic(Intrinsic.SMAX, Type.I32, b.add(b.extractValue(split, 1), -Long.SIZE), b.i32(0));
        Value leading = b.fptoui(scale(b, FloatIntrinsics.abs(b, number), b.neg(excess)), Type.I64);
        Value magnitude = b.shl(b.zext(leading, type), b.zext(excess, type));
        if (!signed) {
            return magnitude;
        }
        Value sign = b.sext(b.fcmp(Predicate.FOLT, number, b.zero(number.type())), type);
        return IntegerIntrinsics.negateIf(b, magnitude, sign);
    }
}
