package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMAAK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMAMK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MADAK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MADMK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_F32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;

/** Where the 64-bit encodings hold no literal, gives a multiply-add the form that does, if that saves setting an SGPR. */
final class LiteralSources {
    private final Combining code;
    private final boolean helps;

    LiteralSources(Combining code) {
        this.code = code;
        helps = !code.target().has(Feature.VOP3_LITERAL);
    }

    void apply(MachineInstruction sum) {
        boolean isFused = sum.opcode() == V_FMA_F32;
        if (!helps || !(isFused || sum.opcode() == V_MAD_F32) || !sum.fields().isEmpty()) {
            return;
        }
        for (int index = 1; index < sum.operandCount(); index++) {
            Operand source = sum.operand(index);
            if (!OperandRules.isVgpr(source)
                    && code.readCount(source) == 1
                    && code.constant(source) instanceof Bits literal) {
                MachineInstruction shorter = index == 3
                        ? adding(isFused ? V_FMAAK_F32 : V_MADAK_F32, sum, literal)
                        : new MachineInstruction(
                                isFused ? V_FMAMK_F32 : V_MADMK_F32,
                                sum.operand(0),
                                sum.operand(3 - index),
                                literal,
                                sum.operand(3));
                if (shorter.opcode().existsOn(code.target()) && OperandRules.isVgpr(shorter.operand(Slot.SRC1))) {
                    code.rewrite(sum, shorter.setEncoding(Encoding.E32));
                }
                return;
            }
        }
    }

    private static MachineInstruction adding(GpuOpcode opcode, MachineInstruction sum, Bits literal) {
        int vector = OperandRules.isVgpr(sum.operand(2)) ? 2 : 1;
        return new MachineInstruction(opcode, sum.operand(0), sum.operand(3 - vector), sum.operand(vector), literal);
    }
}
