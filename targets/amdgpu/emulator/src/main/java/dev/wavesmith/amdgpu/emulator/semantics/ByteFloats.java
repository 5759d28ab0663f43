package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.arithmetic.ShortFloats;
import org.jspecify.annotations.Nullable;

/** Conversions between single precision and the two 8-bit formats. What overflows is not clamped. */
final class ByteFloats {
    private static final int BYTE_MASK = 0xFF;
    private static final int SINGLE_FRACTION_BITS = 23;

    private final WaveOperands operands;
    private final int fractionBits;
    private final boolean hasUnsignedZero;
    private final int result;

    private ByteFloats(WaveOperands operands) {
        this.operands = operands;
        fractionBits = operands.opcode().name().contains("FP8") ? 3 : 2;
        hasUnsignedZero = operands.target().gpu().generation() == Generation.GFX942;
        result = operands.register(Slot.DST);
    }

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case V_CVT_F32_FP8, V_CVT_F32_BF8 -> new ByteFloats(o).widen(1);
            case V_CVT_PK_F32_FP8, V_CVT_PK_F32_BF8 -> new ByteFloats(o).widen(2);
            case V_CVT_PK_FP8_F32, V_CVT_PK_BF8_F32 -> new ByteFloats(o).narrowPair();
            case V_CVT_SR_FP8_F32, V_CVT_SR_BF8_F32 -> new ByteFloats(o).narrowStochastically();
            default -> null;
        };
    }

    private WaveAction widen(int count) {
        VectorSource source = operands.source(0);
        return wave -> {
            long[] bytes = source.unsigned(wave);
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                for (int index = 0; index < count; index++) {
                    int bits = (int) bytes[lane] >> (index * Byte.SIZE);
                    double value = ShortFloats.fromByte(bits, fractionBits, hasUnsignedZero);
                    wave.vector(result + index)[lane] = Float.floatToIntBits((float) value);
                }
            }
        };
    }

    private WaveAction narrowPair() {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        int position = operands.bit(Field.OP_SEL, WaveOperands.RESULT_BIT) ? 2 : 0;
        return wave -> {
            double[] low = first.numbers(wave);
            double[] high = second.numbers(wave);
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                write(wave, lane, position, ShortFloats.toByte(low[lane], fractionBits, hasUnsignedZero));
                write(wave, lane, position + 1, ShortFloats.toByte(high[lane], fractionBits, hasUnsignedZero));
            }
        };
    }

    /** The top bits of the second source are added below the last place that is kept, and the rest is cut off. */
    private WaveAction narrowStochastically() {
        VectorSource number = operands.source(0);
        VectorSource noise = operands.source(1);
        int dropped = SINGLE_FRACTION_BITS - fractionBits;
        return wave -> {
            double[] values = number.numbers(wave);
            long[] random = noise.unsigned(wave);
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                double fraction = Math.scalb((double) (random[lane] >> (Integer.SIZE - dropped)), -dropped);
                write(wave, lane, 0, ShortFloats.toByte(values[lane], fractionBits, hasUnsignedZero, fraction));
            }
        };
    }

    private void write(Wave wave, int lane, int position, int bits) {
        int shift = position * Byte.SIZE;
        int[] lanes = wave.vector(result);
        lanes[lane] = (lanes[lane] & ~(BYTE_MASK << shift)) | bits << shift;
    }
}
