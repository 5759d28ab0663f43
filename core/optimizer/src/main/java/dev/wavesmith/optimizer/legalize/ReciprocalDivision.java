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
 * Divides {@code i32} and {@code i64} by a floating-point estimate of the reciprocal, which Newton's method refines in
 * integers (Rodeheffer, "Software integer division", 2008). The estimate is never too large, so the quotient falls
 * short by at most two.
 */
public final class ReciprocalDivision implements Expansion {
    /** Up to this width, the error of the estimate cannot lift a quotient to the next integer. */
    private static final int FLOAT_QUOTIENT_BITS = 21;

    private static final float WORD_RANGE = 0x1p32f;

    // Two to the 32 and to the 64, less a margin for the rounding errors of the estimate.
    private static final float BELOW_WORD_RANGE = 0x1.fffffcp31f;
    private static final float BELOW_LONG_RANGE = 0x1.fffff8p63f;

    private final SignificantBits significantBits;

    private final Intrinsic estimate;

    /** {@code estimate} is the target's reciprocal of a {@code float}, good to one unit in the last place. */
    public ReciprocalDivision(SignificantBits significantBits, Intrinsic estimate) {
        this.estimate = estimate;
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
        boolean signed = Division.isSigned(division);
        if (division.type() == Type.I32 && significantBits.of(dividend, signed) <= FLOAT_QUOTIENT_BITS) {
            Value quotient = inFloat(b, dividend, divisor, signed);
            return Division.isRemainder(division) ? b.sub(dividend, b.mul(quotient, divisor)) : quotient;
        }
        if (signed) {
            return Division.byMagnitudes(b, division);
        }
        Value quotient = Division.multiplyHigh(b, dividend, reciprocal(b, divisor));
        Value remainder = b.sub(dividend, b.mul(quotient, divisor));
        for (int correction = 0; correction < 2; correction++) {
            Value fallsShort = b.icmp(Predicate.UGE, remainder, divisor);
            quotient = b.add(quotient, b.zext(fallsShort, division.type()));
            Value reduced = b.sub(remainder, divisor);
            remainder = division.type() == Type.I32
                    ? b.intrinsic(Intrinsic.UMIN, Type.I32, remainder, reduced)
                    : b.select(fallsShort, reduced, remainder);
        }
        return Division.isRemainder(division) ? remainder : quotient;
    }

    /**
     * Half a unit more on the dividend's magnitude puts the quotient of a multiple above its integer, and keeps all
     * others below the next one.
     */
    private Value inFloat(Builder b, Value dividend, Value divisor, boolean signed) {
        Opcode toFloat = signed ? Opcode.SITOFP : Opcode.UITOFP;
        Value number = b.cast(toFloat, dividend, Type.FLOAT);
        Value half = signed ? b.intrinsic(Intrinsic.COPYSIGN, Type.FLOAT, b.f32(0.5f), number) : b.f32(0.5f);
        Value quotient = b.fmul(b.fadd(number, half), estimate(b, b.cast(toFloat, divisor, Type.FLOAT)));
        return b.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, quotient, Type.I32);
    }

    private Value estimate(Builder b, Value divisor) {
        return b.intrinsic(estimate, Type.FLOAT, divisor);
    }

    /** A little less than two to the width, over the divisor. */
    private Value reciprocal(Builder b, Value divisor) {
        boolean wide = divisor.type() == Type.I64;
        Value reciprocal = wide
                ? wideEstimate(b, divisor)
                : b.fptoui(b.fmul(estimate(b, b.uitofp(divisor, Type.FLOAT)), b.f32(BELOW_WORD_RANGE)), Type.I32);
        Value negated = b.neg(divisor);
        for (int step = wide ? 2 : 1; step > 0; step--) {
            reciprocal = b.add(reciprocal, Division.multiplyHigh(b, reciprocal, b.mul(negated, reciprocal)));
        }
        return reciprocal;
    }

    private Value wideEstimate(Builder b, Value divisor) {
        Value low = b.uitofp(Words.low(b, divisor), Type.FLOAT);
        Value high = b.uitofp(Words.high(b, divisor), Type.FLOAT);
        Value number = b.intrinsic(Intrinsic.FMA, Type.FLOAT, high, b.f32(WORD_RANGE), low);
        return b.fptoui(b.fmul(estimate(b, number), b.f32(BELOW_LONG_RANGE)), Type.I64);
    }
}
