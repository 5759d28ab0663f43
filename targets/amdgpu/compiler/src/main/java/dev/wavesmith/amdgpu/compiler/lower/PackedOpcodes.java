package dev.wavesmith.amdgpu.compiler.lower;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_ADD_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_ADD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_ASHRREV_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_FMA_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_LSHLREV_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_LSHRREV_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MAX_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MAX_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MAX_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MIN_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MIN_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MIN_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MUL_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MUL_LO_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_SUB_U16;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import org.jspecify.annotations.Nullable;

/** The instructions that do an operation on both 16-bit lanes of a dword. Lowering keeps such lanes in pairs. */
public final class PackedOpcodes {
    private PackedOpcodes() {}

    /** The instruction for each pair of lanes of a vector operation, or null. */
    public static @Nullable GpuOpcode of(Instruction instruction, Target target) {
        Type lane = instruction.type().scalar();
        if ((lane != Type.HALF && lane != Type.I16) || !target.has(Feature.PACKED_MATH)) {
            return null;
        }
        return switch (instruction.opcode()) {
            case FADD, FSUB -> V_PK_ADD_F16;
            case FMUL -> V_PK_MUL_F16;
            case ADD -> V_PK_ADD_U16;
            case SUB -> V_PK_SUB_U16;
            case MUL -> V_PK_MUL_LO_U16;
            case SHL -> V_PK_LSHLREV_B16;
            case LSHR -> V_PK_LSHRREV_B16;
            case ASHR -> V_PK_ASHRREV_I16;
            case CALL -> of(instruction.intrinsic());
            default -> null;
        };
    }

    private static @Nullable GpuOpcode of(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case FMA, FMULADD -> V_PK_FMA_F16;
            case MINNUM -> V_PK_MIN_F16;
            case MAXNUM -> V_PK_MAX_F16;
            case SMIN -> V_PK_MIN_I16;
            case SMAX -> V_PK_MAX_I16;
            case UMIN -> V_PK_MIN_U16;
            case UMAX -> V_PK_MAX_U16;
            default -> null;
        };
    }
}
