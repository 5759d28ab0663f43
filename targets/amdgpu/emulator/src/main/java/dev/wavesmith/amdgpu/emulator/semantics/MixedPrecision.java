package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;

/** Single-precision multiply-add whose sources may each be a half, and whose result may be rounded on to a half. */
final class MixedPrecision {
    private MixedPrecision() {}

    static WaveAction of(WaveOperands operands, boolean fused) {
        VectorSource first = source(operands, 0);
        VectorSource second = source(operands, 1);
        VectorSource third = source(operands, 2);
        VectorResult result = switch (operands.opcode()) {
            case V_FMA_MIXLO_F16, V_MAD_MIXLO_F16 -> new VectorResult(operands, Short.SIZE, SubDword.WORD_0, true);
            case V_FMA_MIXHI_F16, V_MAD_MIXHI_F16 -> new VectorResult(operands, Short.SIZE, SubDword.WORD_1, true);
            default -> operands.result();
        };
        FloatFormat single = FloatFormat.SINGLE;
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = second.numbers(wave);
            double[] c = third.numbers(wave);
            Rounding rounding = wave.mode().rounding(single);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = fused
                        ? single.fma(a[lane], b[lane], c[lane], rounding)
                        : VectorFloats.multiplyAdd(single, a[lane], b[lane], c[lane]);
            }
            result.writeNumbers(wave, a);
        };
    }

    private static VectorSource source(WaveOperands operands, int position) {
        boolean isHalf = operands.bit(Field.OP_SEL_HI, position);
        GpuOperand operand = operands.sourceOperand(position);
        if (!isHalf && operand instanceof Immediate constant && !constant.forcesLiteral()) {
            // An inline constant has the format that the source is read in, not the one that it was decoded in.
            int code = InlineConstants.code(constant.bits(), ValueType.F16, operands.target());
            if (code != InlineConstants.NONE) {
                operand = Immediate.of(InlineConstants.value(code, ValueType.F32, operands.target()));
            }
        }
        boolean absolute = operands.bit(Field.ABS, position) || operands.bit(Field.NEG_HI, position);
        boolean isHigh = isHalf && operands.bit(Field.OP_SEL, position);
        int width = isHalf ? Short.SIZE : Integer.SIZE;
        return new VectorSource(
                position, operand, VectorSource.Shape.of(width, isHigh, absolute, operands.bit(Field.NEG, position)));
    }
}
