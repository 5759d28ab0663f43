package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Operations on pairs of 32-bit values in two registers. Each is two plain instructions, one for each half. */
final class PackedSingles {
    private PackedSingles() {}

    static boolean includes(GpuOpcode opcode) {
        return opcode.is(Flag.PACKED) && opcode.operand(0).type() == ValueType.PACKED_F32;
    }

    static GpuInstruction half(WaveOperands operands, boolean isHigh) {
        Register result = ((Register) operands.instruction().operand(0)).part(isHigh ? 1 : 0, 1);
        if (operands.opcode() == GpuOpcode.V_PK_MOV_B32) {
            if ((operands.get(Field.NEG) | operands.get(Field.CLAMP)) != 0) {
                throw Semantics.unsupported();
            }
            int position = isHigh ? 1 : 0;
            return GpuInstruction.of(
                    GpuOpcode.V_MOV_B32, Encoding.E64, result, dword(operands, position, Field.OP_SEL));
        }
        GpuOpcode opcode = switch (operands.opcode()) {
            case V_PK_ADD_F32 -> GpuOpcode.V_ADD_F32;
            case V_PK_MUL_F32 -> GpuOpcode.V_MUL_F32;
            case V_PK_FMA_F32 -> GpuOpcode.V_FMA_F32;
            default -> throw Semantics.unsupported();
        };
        List<GpuOperand> parts = new ArrayList<>(List.of(result));
        for (int position = 0; position < operands.sourceCount(); position++) {
            parts.add(dword(operands, position, isHigh ? Field.OP_SEL_HI : Field.OP_SEL));
        }
        Fields fields = Fields.of(Field.NEG, operands.get(isHigh ? Field.NEG_HI : Field.NEG));
        return new GpuInstruction(opcode, Encoding.E64, parts, fields.with(Field.CLAMP, operands.get(Field.CLAMP)));
    }

    private static GpuOperand dword(WaveOperands operands, int position, Field selector) {
        boolean isSecond = operands.bit(selector, position);
        GpuOperand operand = operands.sourceOperand(position);
        if (operand instanceof Register pair) {
            return pair.part(isSecond ? 1 : 0, 1);
        }
        return isSecond ? Immediate.of(((Immediate) operand).bits() >> Integer.SIZE) : operand;
    }
}
