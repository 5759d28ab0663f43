package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_MIX_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_F32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import org.jspecify.annotations.Nullable;

/**
 * Lets single-precision arithmetic read halves as they are. {@code v_fma_mix_f32} widens any of its sources exactly, and
 * with a factor of 1 or an addend of -0 it is also a sum, a product or a conversion.
 */
final class MixedSources {
    private static final Bits HALF_ONE = Bits.of(0x3c00);
    private static final long SIGN_FIELDS = Field.NEG.bit() | Field.ABS.bit();
    private static final int SECOND = 0b010;
    private static final int THIRD = 0b100;

    private final Combining code;
    private final boolean areUsable;

    MixedSources(Combining code) {
        this.code = code;
        areUsable = areUsable(code);
    }

    /** When rounding down, adding -0 would turn +0 into -0. */
    static boolean areUsable(Combining code) {
        return code.target().has(Feature.FMA_MIX) && !code.hasDynamicRounding();
    }

    /** Whether an instruction has no modifiers but negations and absolute values. */
    static boolean hasOnlySigns(MachineInstruction instruction) {
        return Combining.isPlain(instruction) && (instruction.fields().mask() & ~SIGN_FIELDS) == 0;
    }

    /** A conversion with the modifiers of another one, from a float or else from the high half of a register. */
    static MachineInstruction conversion(
            GpuOpcode opcode, MachineInstruction signs, Operand result, Operand source, boolean readsHighHalf) {
        MachineInstruction mixed = opcode.tiedOperand() < 0
                ? new MachineInstruction(opcode, result, source, HALF_ONE, Bits.ZERO)
                : new MachineInstruction(opcode, result, source, HALF_ONE, Bits.ZERO, result);
        int half = readsHighHalf ? 1 : 0;
        return mixed.set(Field.NEG, signs.get(Field.NEG) | THIRD)
                .set(Field.ABS, signs.get(Field.ABS))
                .set(Field.OP_SEL, half)
                .set(Field.OP_SEL_HI, half | SECOND);
    }

    void apply(MachineInstruction instruction) {
        boolean isSum = instruction.opcode() == V_ADD_F32 || instruction.opcode() == V_SUB_F32;
        if (!areUsable
                || !(isSum || instruction.opcode() == V_MUL_F32 || instruction.opcode() == V_FMA_F32)
                || !hasOnlySigns(instruction)
                || !freesConversion(instruction)) {
            return;
        }
        MachineInstruction mixed =
                new MachineInstruction(V_FMA_MIX_F32, instruction.operand(0), Bits.ZERO, HALF_ONE, Bits.ZERO);
        mixed.set(Field.OP_SEL_HI, isSum ? SECOND : 0);
        mixed.set(Field.NEG, instruction.opcode() == V_MUL_F32 || instruction.opcode() == V_SUB_F32 ? THIRD : 0);
        for (int source = 0; source + 1 < instruction.operandCount(); source++) {
            place(mixed, isSum && source == 1 ? 2 : source, instruction, source);
        }
        code.rewrite(instruction, mixed);
    }

    /** A constant would be read as a half, so there must be none. */
    private boolean freesConversion(MachineInstruction instruction) {
        boolean frees = false;
        for (int index = 1; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers source)) {
                return false;
            }
            frees |= code.readCount(source) == 1 && widening(source) != null;
        }
        return frees;
    }

    private @Nullable MachineInstruction widening(Operand operand) {
        MachineInstruction conversion = code.producer(operand);
        boolean widens =
                conversion != null && (conversion.opcode() == V_CVT_F32_F16 || isWideningOfHighHalf(conversion));
        return conversion != null
                        && widens
                        && conversion.get(Field.ABS) == 0
                        && (conversion.get(Field.NEG) & 1) == 0
                        && (conversion.get(Field.CLAMP) | conversion.get(Field.OMOD)) == 0
                        && conversion.chosenEncoding() != Encoding.DPP
                        && Combining.isVgpr(conversion.operand(1))
                        && conversion.get(Field.SRC0_SEL) >= PartialSources.WORD_1
                ? conversion
                : null;
    }

    private static boolean isWideningOfHighHalf(MachineInstruction mixed) {
        return mixed.opcode() == V_FMA_MIX_F32
                && mixed.operand(2).equals(HALF_ONE)
                && mixed.operand(3).equals(Bits.ZERO);
    }

    private void place(MachineInstruction mixed, int position, MachineInstruction original, int source) {
        MachineInstruction conversion = widening(original.operand(1 + source));
        mixed.setOperand(1 + position, conversion == null ? original.operand(1 + source) : conversion.operand(1));
        flip(mixed, Field.NEG, position, original.get(Field.NEG) >> source);
        flip(mixed, Field.ABS, position, original.get(Field.ABS) >> source);
        if (conversion != null) {
            flip(mixed, Field.OP_SEL_HI, position, 1);
            flip(
                    mixed,
                    Field.OP_SEL,
                    position,
                    conversion.get(Field.SRC0_SEL) == PartialSources.WORD_1 ? 1 : conversion.get(Field.OP_SEL));
        }
    }

    private static void flip(MachineInstruction instruction, Field field, int position, int lowBit) {
        instruction.set(field, instruction.get(field) ^ (lowBit & 1) << position);
    }
}
