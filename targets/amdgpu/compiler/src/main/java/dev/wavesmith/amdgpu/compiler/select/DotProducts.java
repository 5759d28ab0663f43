package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2C_F32_BF16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_BF16_BF16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_F16_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_F32_BF16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_F32_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_I32_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT2_U32_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_F32_BF8_BF8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_F32_BF8_FP8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_F32_FP8_BF8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_F32_FP8_FP8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_I32_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_I32_IU8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT4_U32_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT8_I32_I4;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT8_I32_IU4;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DOT8_U32_U4;

import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import org.jspecify.annotations.Nullable;

/** Selects the dot products of packed values. */
final class DotProducts extends Selector {
    private static final int BOTH_SIGNED = 0b11;

    DotProducts(Selection selection) {
        super(selection);
    }

    /** Null if the call is no dot product. */
    @Nullable
    Operand select(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_FDOT2 -> dot(call, V_DOT2_F32_F16, 0);
            case AMDGCN_FDOT2_F16_F16 -> dot(call, V_DOT2_F16_F16, 0);
            case AMDGCN_FDOT2_BF16_BF16 -> dot(call, V_DOT2_BF16_BF16, 0);
            case AMDGCN_FDOT2_F32_BF16 -> dot(call, V_DOT2_F32_BF16, 0);
            case AMDGCN_FDOT2C_F32_BF16 -> dot(call, V_DOT2C_F32_BF16, 0);
            case AMDGCN_SDOT2 -> dot(call, V_DOT2_I32_I16, 0);
            case AMDGCN_UDOT2 -> dot(call, V_DOT2_U32_U16, 0);
            case AMDGCN_UDOT4 -> dot(call, V_DOT4_U32_U8, 0);
            case AMDGCN_UDOT8 -> dot(call, V_DOT8_U32_U4, 0);
            case AMDGCN_SDOT4 -> signed(call, V_DOT4_I32_I8, V_DOT4_I32_IU8);
            case AMDGCN_SDOT8 -> signed(call, V_DOT8_I32_I4, V_DOT8_I32_IU4);
            case AMDGCN_SUDOT4 -> mixed(call, V_DOT4_I32_IU8);
            case AMDGCN_SUDOT8 -> mixed(call, V_DOT8_I32_IU4);
            case AMDGCN_DOT4_F32_FP8_FP8 -> dot(call, V_DOT4_F32_FP8_FP8, 0);
            case AMDGCN_DOT4_F32_FP8_BF8 -> dot(call, V_DOT4_F32_FP8_BF8, 0);
            case AMDGCN_DOT4_F32_BF8_FP8 -> dot(call, V_DOT4_F32_BF8_FP8, 0);
            case AMDGCN_DOT4_F32_BF8_BF8 -> dot(call, V_DOT4_F32_BF8_BF8, 0);
            default -> null;
        };
    }

    private Operand signed(Instruction call, GpuOpcode own, GpuOpcode mixed) {
        return mixed.existsOn(target) ? dot(call, mixed, BOTH_SIGNED) : dot(call, own, 0);
    }

    private Operand mixed(Instruction call, GpuOpcode opcode) {
        return dot(call, opcode, immediate(call, 0) | immediate(call, 2) << 1);
    }

    /** The flags among the arguments come before a factor, for its sign, or last, to clamp. */
    private Operand dot(Instruction call, GpuOpcode opcode, int signs) {
        Operand[] sources = call.arguments().stream()
                .filter(argument -> argument.type() != Type.I1)
                .map(values::get)
                .toArray(Operand[]::new);
        int last = call.argumentCount() - 1;
        int clamps = call.operand(last).type() == Type.I1 ? immediate(call, last) : 0;
        return builder.add(
                        builder.prepare(opcode, sources).set(Field.NEG, signs).set(Field.CLAMP, clamps))
                .operand(0);
    }
}
