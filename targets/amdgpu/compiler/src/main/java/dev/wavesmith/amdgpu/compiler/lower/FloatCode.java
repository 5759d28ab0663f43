package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** Short ways to emit floating-point code in the type of one instruction, and what is known about its denormals. */
final class FloatCode {
    final Builder b;
    final Instruction original;
    final Type type;

    FloatCode(Builder b, Instruction original) {
        this.b = b;
        this.original = original;
        type = original.operand(0).type();
    }

    Value constant(double value) {
        return b.floating(type, value);
    }

    Value call(Intrinsic intrinsic, Value... arguments) {
        return b.intrinsic(intrinsic, type, arguments);
    }

    Value abs(Value value) {
        return call(Intrinsic.FABS, value);
    }

    Value times(Value value, double factor) {
        return b.fmul(value, constant(factor));
    }

    Value fma(Value left, Value right, Value addend) {
        return call(Intrinsic.FMA, left, right, addend);
    }

    /** {@code minuend - left * right}, rounded once. */
    Value residual(Value minuend, Value left, Value right) {
        return fma(b.fneg(left), right, minuend);
    }

    Value scale(Value value, Value exponent) {
        return call(Intrinsic.LDEXP, value, exponent);
    }

    /** The significand, from one half up to one; zero, infinity and NaN stay as they are. */
    Value significand(Value value) {
        return call(Intrinsic.AMDGCN_FREXP_MANT, value);
    }

    Value exponent(Value value) {
        return b.intrinsic(Intrinsic.AMDGCN_FREXP_EXP, Type.I32, value);
    }

    Value isBelow(Value value, double bound) {
        return b.fcmp(Predicate.FOLT, value, constant(bound));
    }

    Value isOfClass(Value value, int classes) {
        return b.intrinsic(Intrinsic.AMDGCN_CLASS, Type.I1, value, b.i32(classes));
    }

    Value orZero(Value condition, double value) {
        return b.select(condition, constant(value), constant(0));
    }

    Value exponentOrZero(Value condition, int exponent) {
        return b.select(condition, b.i32(exponent), b.i32(0));
    }

    boolean allows(int flags) {
        return original.has(flags);
    }

    /** The error that {@code !fpmath} allows, in units in the last place; 0 without it. */
    double allowedUlps() {
        MetadataNode accuracy = original.metadata("fpmath");
        return accuracy != null && accuracy.value(0) instanceof ConstantFloat ulps ? ulps.value() : 0;
    }

    /** The transcendental instructions flush {@code float} denormals whatever the mode, so only then do they suffice. */
    boolean flushesDenormals() {
        return FloatMode.of(original.function()).denormals(type).flushes();
    }

    boolean mayBeDenormal(Value value) {
        return !isNeverDenormal(value) && !flushesDenormals();
    }

    private static boolean isNeverDenormal(Value value) {
        if (!(value instanceof Instruction source)) {
            return false;
        }
        return switch (source.opcode()) {
            case SITOFP, UITOFP -> true;
            case FPEXT -> source.operand(0).type() == Type.HALF;
            default -> source.is(Intrinsic.AMDGCN_FREXP_MANT) || source.is(Intrinsic.AMDGCN_SQRT);
        };
    }
}
