package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.run.arithmetic.ByteFunctions;
import java.util.List;

/** Dot products of the fields of two dwords, added to an accumulator. */
final class DotProductSemantics {
    private DotProductSemantics() {}

    static WaveAction of(WaveOperands o) {
        boolean firstSigned = o.bit(Field.NEG, 0);
        boolean secondSigned = o.bit(Field.NEG, 1);
        return switch (o.opcode()) {
            case V_DOT2_I32_I16, V_DOT2C_I32_I16 -> integers(o, 16, true, true);
            case V_DOT2_U32_U16 -> integers(o, 16, false, false);
            case V_DOT4_I32_I8, V_DOT4C_I32_I8 -> integers(o, 8, true, true);
            case V_DOT4_U32_U8 -> integers(o, 8, false, false);
            case V_DOT4_I32_IU8 -> integers(o, 8, firstSigned, secondSigned);
            case V_DOT8_I32_I4, V_DOT8C_I32_I4 -> integers(o, 4, true, true);
            case V_DOT8_U32_U4 -> integers(o, 4, false, false);
            case V_DOT8_I32_IU4 -> integers(o, 4, firstSigned, secondSigned);
            case V_DOT2_F32_F16, V_DOT2ACC_F32_F16, V_DOT2_F16_F16 -> halves(o);
            case V_DOT2_F32_BF16, V_DOT2C_F32_BF16, V_DOT2_BF16_BF16 -> bfloats(o);
            case V_DOT4_F32_FP8_FP8 -> bytes(o, NarrowFormat.FP8, NarrowFormat.FP8);
            case V_DOT4_F32_FP8_BF8 -> bytes(o, NarrowFormat.FP8, NarrowFormat.BF8);
            case V_DOT4_F32_BF8_FP8 -> bytes(o, NarrowFormat.BF8, NarrowFormat.FP8);
            case V_DOT4_F32_BF8_BF8 -> bytes(o, NarrowFormat.BF8, NarrowFormat.BF8);
            default -> throw Semantics.unsupported();
        };
    }

    /** NEG says which sources are signed here, so it is taken off before they are read. */
    private static WaveAction integers(
            WaveOperands operands, int fieldBits, boolean firstSigned, boolean secondSigned) {
        WaveOperands plain = operands.of(operands.instruction().with(Field.NEG, 0));
        LaneWise.OfIntegers dot =
                (a, b, c) -> ByteFunctions.dot((int) a, firstSigned, (int) b, secondSigned, fieldBits) + c;
        return operands.opcode().name().contains("_U32_") ? LaneWise.unsigned(plain, dot) : LaneWise.signed(plain, dot);
    }

    /** The guides leave the rounding of the partial sums open; this rounds only the whole. */
    private static WaveAction halves(WaveOperands operands) {
        WaveOperands low = operands.of(operands.instruction(), WaveOperands.Part.LOW);
        WaveOperands high = operands.of(operands.instruction(), WaveOperands.Part.HIGH);
        List<VectorSource> factors = List.of(low.source(0), low.source(1), high.source(0), high.source(1));
        VectorSource accumulator = operands.source(2);
        VectorResult result = operands.result();
        return wave -> {
            double[] sums = accumulator.numbers(wave);
            for (int pair = 0; pair < factors.size(); pair += 2) {
                double[] a = factors.get(pair).numbers(wave);
                double[] b = factors.get(pair + 1).numbers(wave);
                for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                    sums[lane] += a[lane] * b[lane];
                }
            }
            result.writeNumbers(wave, sums);
        };
    }

    private static WaveAction bfloats(WaveOperands operands) {
        WaveOperands low = operands.of(operands.instruction(), WaveOperands.Part.LOW);
        WaveOperands high = operands.of(operands.instruction(), WaveOperands.Part.HIGH);
        List<VectorSource> factors = List.of(low.source(0), low.source(1), high.source(0), high.source(1));
        VectorSource accumulator = operands.source(2);
        VectorResult result = operands.result();
        NarrowFormat format = result.width() == Short.SIZE ? NarrowFormat.BF16 : NarrowFormat.F32;
        return wave -> {
            long[] sums = accumulator.unsigned(wave);
            long[][] parts = factors.stream()
                    .map(factor -> factor.unsigned(wave).clone())
                    .toArray(long[][]::new);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                double sum = format.decode(sums[lane]);
                for (int pair = 0; pair < parts.length; pair += 2) {
                    sum += NarrowFormat.BF16.decode(parts[pair][lane])
                            * NarrowFormat.BF16.decode(parts[pair + 1][lane]);
                }
                sums[lane] = format.encode(sum, false);
            }
            result.writeBits(wave, sums);
        };
    }

    private static WaveAction bytes(WaveOperands operands, NarrowFormat first, NarrowFormat second) {
        return LaneWise.unsigned(operands, (a, b, c) -> {
            double sum = NarrowFormat.F32.decode(c);
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                sum += first.decode(a >>> shift) * second.decode(b >>> shift);
            }
            return NarrowFormat.F32.encode(sum, false);
        });
    }
}
