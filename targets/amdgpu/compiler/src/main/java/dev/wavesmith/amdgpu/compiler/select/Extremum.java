package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MAX_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MAX_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MIN_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MIN_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX3_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX3_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX3_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAXMIN_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAXMIN_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAXMIN_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MED3_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MED3_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MED3_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN3_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN3_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN3_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MINMAX_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MINMAX_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MINMAX_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_U32;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instructions for a 32-bit minimum or maximum.
 *
 * @param ofThree also takes the same extremum as its first operand
 * @param ofOpposite takes the opposite one instead
 * @param median serves for the opposite one if the two clamp to constant bounds
 */
record Extremum(
        Intrinsic intrinsic,
        Intrinsic opposite,
        @Nullable GpuOpcode scalar,
        GpuOpcode vector,
        GpuOpcode ofThree,
        GpuOpcode ofOpposite,
        GpuOpcode median) {
    private static final List<Extremum> ALL = List.of(
            new Extremum(Intrinsic.SMIN, Intrinsic.SMAX, S_MIN_I32, V_MIN_I32, V_MIN3_I32, V_MAXMIN_I32, V_MED3_I32),
            new Extremum(Intrinsic.SMAX, Intrinsic.SMIN, S_MAX_I32, V_MAX_I32, V_MAX3_I32, V_MINMAX_I32, V_MED3_I32),
            new Extremum(Intrinsic.UMIN, Intrinsic.UMAX, S_MIN_U32, V_MIN_U32, V_MIN3_U32, V_MAXMIN_U32, V_MED3_U32),
            new Extremum(Intrinsic.UMAX, Intrinsic.UMIN, S_MAX_U32, V_MAX_U32, V_MAX3_U32, V_MINMAX_U32, V_MED3_U32),
            new Extremum(Intrinsic.MINNUM, Intrinsic.MAXNUM, null, V_MIN_F32, V_MIN3_F32, V_MAXMIN_F32, V_MED3_F32),
            new Extremum(Intrinsic.MAXNUM, Intrinsic.MINNUM, null, V_MAX_F32, V_MAX3_F32, V_MINMAX_F32, V_MED3_F32));

    static Extremum of(Intrinsic intrinsic) {
        for (Extremum row : ALL) {
            if (row.intrinsic == intrinsic) {
                return row;
            }
        }
        throw new IllegalArgumentException(intrinsic + " is no minimum or maximum");
    }

    /** The instruction that takes the operands of {@code inner} and then {@code other}, or null if there is none. */
    @Nullable
    GpuOpcode fusedWith(Instruction inner, Value other, Target target) {
        if (inner.is(intrinsic)) {
            return ofThree;
        }
        if (!inner.is(opposite)) {
            return null;
        }
        if (ofOpposite.existsOn(target)) {
            return ofOpposite;
        }
        return clamps(inner.operand(1), other) ? median : null;
    }

    /** The median of a NaN and two bounds is the lower bound, so for floats only a minimum of a maximum is one. */
    boolean clamps(Value innerBound, Value outerBound) {
        if (innerBound instanceof ConstantFloat low && outerBound instanceof ConstantFloat high) {
            return intrinsic == Intrinsic.MINNUM && low.value() < high.value();
        }
        if (!(innerBound instanceof ConstantInt first) || !(outerBound instanceof ConstantInt second)) {
            return false;
        }
        return switch (intrinsic) {
            case SMIN -> first.signedValue() < second.signedValue();
            case SMAX -> first.signedValue() > second.signedValue();
            case UMIN -> first.unsignedValue() < second.unsignedValue();
            default -> first.unsignedValue() > second.unsignedValue();
        };
    }
}
