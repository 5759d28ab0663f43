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
    /** The channels of a vector. For more, the literals would take much more room than the one move. */
    private static final int MOST_READERS = 4;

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
                    && isWorthFolding(source, sum)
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

    /** A shared factor of fused multiply-adds stays in its register, where pairs of them can be packed. */
    private boolean isWorthFolding(Operand constant, MachineInstruction sum) {
        int reads = 0;
        for (int index = 1; index < sum.operandCount(); index++) {
            reads += sum.operand(index).equals(constant) ? 1 : 0;
        }
        int readers = code.readCount(constant);
        return reads == 1 && readers > 0 && readers <= (sum.opcode() == V_MAD_F32 ? MOST_READERS : 1);
    }

    private static MachineInstruction adding(GpuOpcode opcode, MachineInstruction sum, Bits literal) {
        int vector = OperandRules.isVgpr(sum.operand(2)) ? 2 : 1;
        return new MachineInstruction(opcode, sum.operand(0), sum.operand(3 - vector), sum.operand(vector), literal);
    }
}
