package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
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

/** Writes the scalar operations on floats whose forms in Vulkan leave zeros, subnormals or overflow undefined. */
final class ExactFloats implements Expansion {
    /** A divisor beyond two to this, or below its inverse, is brought nearer to one by two to {@link #RESCALING}. */
    private static final int EXTREME_EXPONENT = 96;

    private static final int RESCALING = 32;

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode == Opcode.FDIV;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (call.type() == Type.HALF && FloatFields.needsCorrectRounding(call)) {
            return PromoteFloats.inWiderFormat(b, call, Type.FLOAT);
        }
        if (call.is(Opcode.FDIV)) {
            return estimateQuotient(b, call);
        }
        return switch (call.intrinsic()) {
            case SQRT -> call.has(Flags.AFN) ? null : estimateRoot(b, call.operand(0));
            // Lavapipe has only floors and ceilings right for doubles.
            case TRUNC ->
                call.type() == Type.DOUBLE
                        ? FloatFields.copySign(b, floor(b, FloatIntrinsics.abs(b, call.operand(0))), call.operand(0))
                        : null;
            case RINT, NEARBYINT, ROUNDEVEN -> call.type() == Type.DOUBLE ? roundToEven(b, call.operand(0)) : null;
            case COPYSIGN -> FloatFields.copySign(b, call.operand(0), call.operand(1));
            case CANONICALIZE -> b.fmul(call.operand(0), b.floating(call.type(), 1));
            case LDEXP -> FloatFields.scale(b, call.operand(0), call.operand(1));
            case FREXP ->
                call.operand(0).type() == Type.HALF
                        ? PromoteFloats.frexpInFloat(b, call)
                        : FloatFields.split(b, call.operand(0), call.type());
            case EXP10 ->
                b.intrinsic(Intrinsic.EXP, call.type(), b.fmul(call.operand(0), b.floating(call.type(), Math.log(10))));
            case LOG10 ->
                b.fmul(
                        b.intrinsic(Intrinsic.LOG2, call.type(), call.operand(0)),
                        b.floating(call.type(), Math.log10(2)));
            default -> null;
        };
    }

    /** Vulkan bounds the error of a division only if the divisor and its reciprocal are both normal. */
    private static @Nullable Value estimateQuotient(Builder b, Instruction division) {
        Type type = division.type();
        Value x = division.operand(0);
        Value y = division.operand(1);
        if (division.has(Flags.AFN)
                && x == b.floating(type, 1)
                && y instanceof Instruction root
                && root.is(Intrinsic.SQRT)) {
            return Primitive.INVERSE_ROOT.call(b, type, root.operand(0));
        }
        if (division.has(Flags.AFN) || division.has(Flags.ARCP) || type != Type.FLOAT) {
            return null;
        }
        Value size = FloatIntrinsics.abs(b, y);
        Value factor = b.select(
                b.fcmp(Predicate.FOGT, size, power(b, type, EXTREME_EXPONENT)),
                power(b, type, -RESCALING),
                b.select(
                        b.fcmp(Predicate.FOLT, size, power(b, type, -EXTREME_EXPONENT)),
                        power(b, type, RESCALING),
                        power(b, type, 0)));
        return b.fdiv(b.fmul(x, factor), b.fmul(y, factor)).addFlags(Flags.AFN);
    }

    /** Vulkan leaves the root of a negative number undefined. */
    private static Value estimateRoot(Builder b, Value x) {
        Value root = b.intrinsic(Intrinsic.SQRT, x.type(), x).addFlags(Flags.AFN);
        return b.select(b.fcmp(Predicate.FOLT, x, b.zero(x.type())), b.floating(x.type(), Double.NaN), root);
    }

    private static Value roundToEven(Builder b, Value x) {
        Value size = FloatIntrinsics.abs(b, x);
        Value half = power(b, x.type(), -1);
        Value below = floor(b, size);
        Value excess = b.fsub(size, below);
        Value halved = b.fmul(below, half);
        Value breaksTie = b.and(b.fcmp(Predicate.FOEQ, excess, half), b.fcmp(Predicate.FONE, floor(b, halved), halved));
        Value goesUp = b.or(b.fcmp(Predicate.FOGT, excess, half), breaksTie);
        return FloatFields.copySign(b, b.select(goesUp, b.fadd(below, power(b, x.type(), 0)), below), x);
    }

    private static Value floor(Builder b, Value x) {
        return b.intrinsic(Intrinsic.FLOOR, x.type(), x);
    }

    private static Value power(Builder b, Type type, int exponent) {
        return b.floating(type, Math.scalb(1.0, exponent));
    }
}
