package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.PromoteFloats;
import dev.wavesmith.optimizer.legalize.Scalars;
import org.jspecify.annotations.Nullable;

/** Chooses the expansion of each scalar floating-point operation that the GPU has no single instruction for. */
final class FloatOperations implements Expansion {
    private final Target target;

    FloatOperations(Target target) {
        this.target = target;
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode == Opcode.FDIV || opcode == Opcode.FREM;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (!instruction.is(Opcode.FDIV)
                && !instruction.is(Opcode.FREM)
                && !instruction.intrinsic().isKnown()) {
            return null;
        }
        Type type = instruction.operand(0).type();
        if (type == Type.HALF) {
            return half(b, instruction);
        }
        return type == Type.FLOAT || type == Type.DOUBLE ? inOwnType(new FloatCode(b, instruction)) : null;
    }

    private @Nullable Value inOwnType(FloatCode code) {
        Builder b = code.b;
        Instruction original = code.original;
        if (!original.is(Opcode.CALL)) {
            return original.is(Opcode.FDIV) ? FloatDivision.divide(code) : FloatDivision.remainder(code);
        }
        Value x = original.operand(0);
        Value y = original.operand(1);
        return switch (original.intrinsic()) {
            case SQRT -> SquareRoot.of(code);
            case IS_FPCLASS -> b.intrinsic(Intrinsic.AMDGCN_CLASS, Type.I1, x, y);
            // The hardware's minimum and maximum already hold -0 to be less than +0.
            case MINIMUM, MAXIMUM ->
                isExtremumWithInstruction(original, target)
                        ? null
                        : FloatIntrinsics.propagatingNan(b, original, FloatIntrinsics.extremum(b, original, x, y));
            case MINIMUMNUM, MAXIMUMNUM -> FloatIntrinsics.extremum(b, original, quiet(code, x), quiet(code, y));
            case FREXP -> takeApart(code, x);
            case LDEXP -> scale(code, x, y);
            case AMDGCN_FDIV_FAST -> FloatDivision.withScaledDivisor(code, x, y);
            default -> code.type == Type.FLOAT ? transcendental(code, x, y) : rounded(code, x);
        };
    }

    /** Whether it is a {@code minimum} or {@code maximum} for which the GPU keeps the NaN itself. */
    static boolean isExtremumWithInstruction(Instruction call, Target target) {
        return (call.is(Intrinsic.MINIMUM) || call.is(Intrinsic.MAXIMUM))
                && (call.type() == Type.FLOAT ? GpuOpcode.V_MAXIMUM3_F32 : GpuOpcode.V_MAXIMUM_F64).existsOn(target);
    }

    private @Nullable Value rounded(FloatCode code, Value x) {
        return code.type == Type.DOUBLE && !GpuOpcode.V_TRUNC_F64.existsOn(target) ? DoubleRounding.of(code, x) : null;
    }

    /** On gfx6 the instructions do not leave an infinity or a NaN as it is. */
    private Value takeApart(FloatCode code, Value x) {
        Builder b = code.b;
        Value significand = code.significand(x);
        Value exponent = code.exponent(x);
        if (target.has(Feature.DOUBLE_BUGS)) {
            Value isFinite = code.isBelow(code.abs(x), Double.POSITIVE_INFINITY);
            significand = b.select(isFinite, significand, x);
            exponent = b.select(isFinite, exponent, b.i32(0));
        }
        Type pair = code.original.type();
        return Scalars.pair(b, pair, significand, b.sextOrTrunc(exponent, pair.elementType(1)));
    }

    private static Value quiet(FloatCode code, Value value) {
        return code.allows(Flags.NNAN) ? value : FloatIntrinsics.quiet(code.b, value);
    }

    /** The instruction reads 32 bits of the exponent, or only 16 for a half, so a wider one is clamped to those. */
    private static @Nullable Value scale(FloatCode code, Value x, Value exponent) {
        Builder b = code.b;
        Type type = exponent.type();
        Type read = code.type == Type.HALF ? Type.I16 : Type.I32;
        if (type.bits() <= read.bits()) {
            return type == Type.I32 ? null : code.scale(x, b.sext(exponent, Type.I32));
        }
        if (type == Type.I32 && fitsShort(exponent)) {
            return null;
        }
        long limit = 1L << (read.bits() - 1);
        Value capped = b.intrinsic(Intrinsic.SMIN, type, exponent, b.constant(type, limit - 1));
        Value clamped = b.intrinsic(Intrinsic.SMAX, type, capped, b.constant(type, -limit));
        return code.scale(x, b.sextOrTrunc(b.trunc(clamped, read), Type.I32));
    }

    private static boolean fitsShort(Value value) {
        if (value instanceof ConstantInt constant) {
            return constant.signedValue() == (short) constant.signedValue();
        }
        return value instanceof Instruction extension
                && extension.is(Opcode.SEXT)
                && extension.operand(0).type().bits() <= Short.SIZE;
    }

    private @Nullable Value transcendental(FloatCode code, Value x, Value y) {
        Transcendentals functions = new Transcendentals(code);
        return switch (code.original.intrinsic()) {
            case EXP2 -> functions.exp2(x);
            case EXP -> functions.exp(x, Transcendentals.LOG2_E);
            case EXP10 -> functions.exp(x, Transcendentals.LOG2_10);
            case LOG2 -> functions.log(x, 1);
            case LOG -> functions.log(x, Transcendentals.LOG2_E);
            case LOG10 -> functions.log(x, Transcendentals.LOG2_10);
            case POW -> functions.pow(x, y);
            case SIN -> functions.ofTurns(Intrinsic.AMDGCN_SIN, x, target.has(Feature.TRIG_REDUCED_RANGE));
            case COS -> functions.ofTurns(Intrinsic.AMDGCN_COS, x, target.has(Feature.TRIG_REDUCED_RANGE));
            default -> null;
        };
    }

    /** An estimate in {@code float} is more than good enough for {@code half}, and meets no denormals. */
    private @Nullable Value half(Builder b, Instruction instruction) {
        boolean isNative = target.has(Feature.INSTRUCTIONS_16_BIT);
        if (instruction.is(Opcode.FDIV) && !isNative) {
            return b.fptrunc(
                    FloatDivision.ofHalves(b, extended(b, instruction, 0), extended(b, instruction, 1)), Type.HALF);
        }
        return switch (instruction.intrinsic()) {
            case EXP2 ->
                isNative
                        ? b.intrinsic(Intrinsic.AMDGCN_EXP2, Type.HALF, instruction.operand(0))
                        : halfExp(b, instruction, 1);
            case EXP -> halfExp(b, instruction, Transcendentals.LOG2_E);
            case EXP10 -> halfExp(b, instruction, Transcendentals.LOG2_10);
            case LOG2 -> isNative ? b.intrinsic(Intrinsic.AMDGCN_LOG, Type.HALF, instruction.operand(0)) : null;
            case LOG, LOG10, POW, SIN, COS -> PromoteFloats.inWiderFormat(b, instruction, Type.FLOAT);
            case FREXP -> PromoteFloats.frexpInFloat(b, instruction);
            case SQRT ->
                isNative
                        ? SquareRoot.of(new FloatCode(b, instruction))
                        : b.fptrunc(
                                b.intrinsic(Intrinsic.AMDGCN_SQRT, Type.FLOAT, extended(b, instruction, 0)), Type.HALF);
            default -> {
                if (instruction.is(Opcode.FREM)) {
                    yield PromoteFloats.inWiderFormat(b, instruction, Type.FLOAT);
                }
                yield isNative ? inOwnType(new FloatCode(b, instruction)) : null;
            }
        };
    }

    private static Value extended(Builder b, Instruction instruction, int operand) {
        return b.fpext(instruction.operand(operand), Type.FLOAT);
    }

    private static Value halfExp(Builder b, Instruction call, double log2OfBase) {
        Value x = extended(b, call, 0);
        Value exponent = log2OfBase == 1 ? x : b.fmul(x, b.f32((float) log2OfBase));
        return b.fptrunc(b.intrinsic(Intrinsic.AMDGCN_EXP2, Type.FLOAT, exponent), Type.HALF);
    }
}
