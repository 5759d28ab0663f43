package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.FloatFields;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.PromoteFloats;
import org.jspecify.annotations.Nullable;

/** Writes the scalar operations on floats that have no instruction. What must be rounded correctly is left to selection. */
final class XeFloatRules implements Expansion {
    /** The exponent field without its lowest bit, and the field from which half of that is taken. */
    private static final int EVEN_EXPONENT = 0x7f00_0000;

    private static final int INVERSE_ROOT_EXPONENT = 0x5f00_0000;
    /** Past this, every power of e and of ten has overflowed or vanished. */
    private static final double SATURATED_EXPONENT = 128;

    private static final double FIRST_WHOLE_DOUBLE = 0x1p52;

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode == Opcode.FDIV;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction operation) {
        Type type = operation.is(Opcode.FDIV) || (operation.intrinsic().isKnown() && operation.argumentCount() > 0)
                ? operation.operand(0).type()
                : Type.VOID;
        if (type != Type.HALF && type != Type.FLOAT && type != Type.DOUBLE) {
            return null;
        }
        Value x = operation.operand(0);
        if (operation.is(Opcode.FDIV)) {
            return type == Type.HALF ? PromoteFloats.inWiderFormat(b, operation, Type.FLOAT) : divide(b, operation);
        }
        return switch (operation.intrinsic()) {
            case LDEXP -> FloatFields.scale(b, x, operation.operand(1));
            case FREXP ->
                type == Type.HALF
                        ? PromoteFloats.frexpInFloat(b, operation)
                        : FloatFields.split(b, x, operation.type());
            case CANONICALIZE -> b.fadd(x, b.floating(type, -0.0)).setFlags(0);
            case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUNDEVEN ->
                type == Type.HALF
                        ? PromoteFloats.inWiderFormat(b, operation, Type.FLOAT)
                        : type == Type.DOUBLE ? round(b, operation.intrinsic(), x) : null;
            case SQRT, SIN, COS, EXP, EXP2, EXP10, LOG, LOG2, LOG10 ->
                type == Type.HALF ? PromoteFloats.inWiderFormat(b, operation, Type.FLOAT) : changeBase(b, operation, x);
            default -> null;
        };
    }

    private static @Nullable Value divide(Builder b, Instruction division) {
        Value x = division.operand(0);
        Value y = division.operand(1);
        if (division.type() != Type.FLOAT || FloatFields.needsCorrectRounding(division)) {
            return null;
        }
        if (x == b.f32(1)) {
            return y instanceof Instruction root
                            && root.is(Intrinsic.SQRT)
                            && !FloatFields.needsCorrectRounding(root)
                            && root.hasOneUse()
                    ? b.intrinsic(Intrinsic.XE_INVERSE_ROOT, Type.FLOAT, root.operand(0))
                    : inverse(b, y);
        }
        if (y instanceof ConstantFloat constant
                && isNormal((float) constant.value())
                && isNormal(1 / (float) constant.value())) {
            return b.fmul(x, b.f32(1 / (float) constant.value()));
        }
        if (division.has(Flags.AFN) || division.has(Flags.ARCP)) {
            return b.fmul(x, inverse(b, y));
        }
        // The inverse of a very large or very small divisor is no normal number. So both operands are scaled by a power
        // of
        // two near the divisor's inverse root, which puts the dividend between itself and the quotient.
        Value halfExponent = b.lshr(b.and(b.bitcast(y, Type.I32), EVEN_EXPONENT), 1);
        Value scale = b.bitcast(b.sub(b.i32(INVERSE_ROOT_EXPONENT), halfExponent), Type.FLOAT);
        return b.fmul(b.fmul(x, scale).setFlags(0), inverse(b, b.fmul(y, scale).setFlags(0)))
                .setFlags(0);
    }

    private static boolean isNormal(float value) {
        return Float.isFinite(value) && Math.abs(value) >= Float.MIN_NORMAL;
    }

    private static Value inverse(Builder b, Value x) {
        return b.intrinsic(Intrinsic.XE_INVERSE, Type.FLOAT, x);
    }

    /** The math unit knows only the base two. */
    private static @Nullable Value changeBase(Builder b, Instruction call, Value x) {
        return switch (call.intrinsic()) {
            case EXP -> power(b, call, x, 1 / Math.log(2));
            case EXP10 -> power(b, call, x, Math.log(10) / Math.log(2));
            case LOG -> b.fmul(b.intrinsic(Intrinsic.LOG2, Type.FLOAT, x), b.f32((float) Math.log(2)));
            case LOG10 -> b.fmul(b.intrinsic(Intrinsic.LOG2, Type.FLOAT, x), b.f32((float) Math.log10(2)));
            default -> null;
        };
    }

    /** What the product with the logarithm loses in rounding comes back as a factor near one. */
    private static Value power(Builder b, Instruction call, Value x, double logarithm) {
        Value high = b.f32((float) logarithm);
        Value estimate = b.intrinsic(Intrinsic.EXP2, Type.FLOAT, b.fmul(x, high).setFlags(0));
        if (call.has(Flags.AFN)) {
            return estimate;
        }
        Value atMost = b.intrinsic(Intrinsic.MINNUM, Type.FLOAT, x, b.floating(Type.FLOAT, SATURATED_EXPONENT));
        Value bounded = b.intrinsic(Intrinsic.MAXNUM, Type.FLOAT, atMost, b.floating(Type.FLOAT, -SATURATED_EXPONENT));
        Value lost = fma(b, bounded, high, b.fneg(b.fmul(bounded, high).setFlags(0)));
        lost = fma(b, bounded, b.f32((float) (logarithm - (float) logarithm)), lost);
        return b.fmul(estimate, fma(b, lost, b.f32((float) Math.log(2)), b.f32(1)))
                .setFlags(0);
    }

    private static Value fma(Builder b, Value first, Value second, Value addend) {
        return b.intrinsic(Intrinsic.FMA, Type.FLOAT, first, second, addend).setFlags(0);
    }

    /** Adding a number whose last bit is worth one rounds to the nearest integer. */
    private static Value round(Builder b, Intrinsic kind, Value x) {
        Value size = FloatIntrinsics.abs(b, x);
        Value limit = b.f64(FIRST_WHOLE_DOUBLE);
        Value nearest = b.fsub(b.fadd(size, limit).setFlags(0), limit).setFlags(0);
        Value signed = copySign(b, nearest, x);
        Value whole = switch (kind) {
            case TRUNC -> step(b, b.fcmp(Predicate.FOGT, nearest, size), nearest, -1);
            case FLOOR -> step(b, b.fcmp(Predicate.FOGT, signed, x), signed, -1);
            case CEIL -> step(b, b.fcmp(Predicate.FOLT, signed, x), signed, 1);
            default -> nearest;
        };
        return b.select(b.fcmp(Predicate.FOLT, size, limit), copySign(b, whole, x), x);
    }

    private static Value step(Builder b, Value overshoots, Value value, double back) {
        return b.select(overshoots, b.fadd(value, b.f64(back)).setFlags(0), value);
    }

    private static Value copySign(Builder b, Value magnitude, Value sign) {
        return b.intrinsic(Intrinsic.COPYSIGN, Type.DOUBLE, magnitude, sign);
    }
}
