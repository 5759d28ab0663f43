package dev.wavesmith.amdgpu.compiler.peephole;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDK_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_GE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_GE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_GT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_GT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_LE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_LE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_LG_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_LT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMPK_LT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOVK_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MULK_I32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import org.jspecify.annotations.Nullable;

/** The scalar instructions that hold 16 bits of a constant in their own word, and so need no literal after it. */
final class ShortLiterals {
    private ShortLiterals() {}

    static void apply(MachineInstruction instruction, Target target) {
        int last = instruction.operandCount() - 1;
        if (last < 1
                || !(instruction.operand(last) instanceof Bits literal)
                || !(instruction.operand(0) instanceof Registers register)) {
            return;
        }
        GpuOpcode shorter = formOf(instruction.opcode());
        if (shorter == null
                || !shorter.existsOn(target)
                || InlineConstants.isInline(literal.value(), ValueType.B32, target)) {
            return;
        }
        long held = shorter.operand(1).type() == ValueType.SIGNED_16 ? (short) literal.value() : (char) literal.value();
        if (held != literal.value()) {
            return;
        }
        if (last == 1) {
            instruction.setOpcode(shorter);
        } else if (register.equals(instruction.operand(1))) {
            instruction.become(shorter, register, literal, register);
        }
    }

    private static @Nullable GpuOpcode formOf(GpuOpcode opcode) {
        return switch (opcode) {
            case S_MOV_B32 -> S_MOVK_I32;
            case S_ADD_I32 -> S_ADDK_I32;
            case S_MUL_I32 -> S_MULK_I32;
            case S_CMP_EQ_U32 -> S_CMPK_EQ_U32;
            case S_CMP_LG_U32 -> S_CMPK_LG_U32;
            case S_CMP_GT_I32 -> S_CMPK_GT_I32;
            case S_CMP_GE_I32 -> S_CMPK_GE_I32;
            case S_CMP_LT_I32 -> S_CMPK_LT_I32;
            case S_CMP_LE_I32 -> S_CMPK_LE_I32;
            case S_CMP_GT_U32 -> S_CMPK_GT_U32;
            case S_CMP_GE_U32 -> S_CMPK_GE_U32;
            case S_CMP_LT_U32 -> S_CMPK_LT_U32;
            case S_CMP_LE_U32 -> S_CMPK_LE_U32;
            default -> null;
        };
    }
}
