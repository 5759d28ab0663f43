package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.arithmetic.ShortFloats;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Vector conversions. One to an integer truncates and saturates, and turns NaN into zero. */
final class ConversionSemantics {
    private static final long UNSIGNED_INT_MAXIMUM = 0xFFFF_FFFFL;
    private static final int UNSIGNED_SHORT_MAXIMUM = 0xFFFF;

    private ConversionSemantics() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case V_CVT_F16_F32, V_CVT_F32_F16, V_CVT_F32_F64, V_CVT_F64_F32 -> LaneWise.numbers(o, (a, _, _) -> a);

            case V_CVT_F16_I16, V_CVT_F32_I32, V_CVT_F64_I32 -> toNumber(o, true, a -> (double) a);
            case V_CVT_F16_U16, V_CVT_F32_U32, V_CVT_F64_U32 -> toNumber(o, false, a -> (double) a);
            case V_CVT_F32_UBYTE0 -> toNumber(o, false, a -> (int) a & 0xFF);
            case V_CVT_F32_UBYTE1 -> toNumber(o, false, a -> (int) a >> 8 & 0xFF);
            case V_CVT_F32_UBYTE2 -> toNumber(o, false, a -> (int) a >> 16 & 0xFF);
            case V_CVT_F32_UBYTE3 -> toNumber(o, false, a -> (int) a >>> 24);
            case V_CVT_OFF_F32_I4 -> toNumber(o, false, a -> ((int) a << 28 >> 28) / 16.0);

            case V_CVT_I32_F32, V_CVT_I32_F64 -> toInteger(o, a -> (int) a);
            case V_CVT_U32_F32, V_CVT_U32_F64 -> toInteger(o, ConversionSemantics::unsignedInt);
            case V_CVT_I16_F16 -> toInteger(o, a -> signedShort((long) a));
            case V_CVT_U16_F16 -> toInteger(o, a -> unsignedShort((long) a));
            case V_CVT_NEAREST_I32_F32 -> toInteger(o, a -> (int) Math.floor(a + 0.5));
            case V_CVT_FLOOR_I32_F32 -> toInteger(o, a -> (int) Math.floor(a));
            case V_CVT_NORM_I16_F16 -> toInteger(o, ConversionSemantics::signedNormal);
            case V_CVT_NORM_U16_F16 -> toInteger(o, ConversionSemantics::unsignedNormal);
            case V_FREXP_EXP_I16_F16, V_FREXP_EXP_I32_F32, V_FREXP_EXP_I32_F64 ->
                toInteger(o, FloatFunctions::exponent);

            case V_CVT_PK_RTZ_F16_F32 -> packNumbers(o, a -> truncatedHalf(clamped(o, a)));
            case V_PACK_B32_F16 -> packNumbers(o, a -> FloatFormat.HALF.bitsOf(clamped(o, a)));
            case V_CVT_PK_F16_F32 -> packNumbers(o, a -> FloatFormat.HALF.bitsOf(clamped(o, a)));
            case V_CVT_PK_BF16_F32 -> packNumbers(o, a -> ShortFloats.toBrain((float) clamped(o, a)));
            case V_CVT_F32_BF16 -> toNumber(o, false, a -> ShortFloats.fromBrain((int) a));
            case V_CVT_PK_I16_F32 -> packNumbers(o, a -> signedShort((long) a));
            case V_CVT_PK_U16_F32 -> packNumbers(o, a -> unsignedShort((long) a));
            case V_CVT_PK_NORM_I16_F16, V_CVT_PK_NORM_I16_F32 -> packNumbers(o, ConversionSemantics::signedNormal);
            case V_CVT_PK_NORM_U16_F16, V_CVT_PK_NORM_U16_F32 -> packNumbers(o, ConversionSemantics::unsignedNormal);
            case V_CVT_PK_I16_I32 -> LaneWise.signed(o, (a, b, _) -> halves(signedShort(a), signedShort(b)));
            case V_CVT_PK_U16_U32 -> LaneWise.unsigned(o, (a, b, _) -> halves(unsignedShort(a), unsignedShort(b)));
            case V_CVT_PK_U8_F32 -> LaneWise.unsigned(o, ConversionSemantics::insertByte);

            case V_CVT_I32_I16 -> LaneWise.signed(o, (a, _, _) -> a);
            case V_CVT_U32_U16 -> LaneWise.unsigned(o, (a, _, _) -> a);
            case V_SAT_PK_U8_I16 ->
                LaneWise.signed(o, (a, _, _) -> Math.clamp((short) a, 0, 0xFF) | Math.clamp(a >> 16, 0, 0xFF) << 8);
            default -> null;
        };
    }

    static long unsignedInt(double value) {
        return Math.clamp((long) value, 0, UNSIGNED_INT_MAXIMUM);
    }

    static long truncatedHalf(double value) {
        return FloatFormat.HALF.bitsOf(FloatFormat.HALF.round(value, Rounding.TOWARD_ZERO));
    }

    private static double clamped(WaveOperands operands, double value) {
        return operands.get(Field.CLAMP) == 0 ? value : Double.isNaN(value) ? 0 : Math.clamp(value, 0, 1);
    }

    static long halves(long low, long high) {
        return (low & UNSIGNED_SHORT_MAXIMUM) | (high & UNSIGNED_SHORT_MAXIMUM) << Short.SIZE;
    }

    private static long signedShort(long value) {
        return Math.clamp(value, Short.MIN_VALUE, Short.MAX_VALUE);
    }

    private static long unsignedShort(long value) {
        return Math.clamp(value, 0, UNSIGNED_SHORT_MAXIMUM);
    }

    private static long signedNormal(double value) {
        return (long) Math.rint(Math.clamp(value, -1, 1) * Short.MAX_VALUE);
    }

    private static long unsignedNormal(double value) {
        return (long) Math.rint(Math.clamp(value, 0, 1) * UNSIGNED_SHORT_MAXIMUM);
    }

    private static long insertByte(long floatBits, long position, long word) {
        long value = Math.clamp((long) Math.rint(FloatFormat.SINGLE.valueOf(floatBits)), 0, 0xFF);
        long shift = Byte.SIZE * (position & 3);
        return (word & ~(0xFFL << shift)) | value << shift;
    }

    private static WaveAction toNumber(WaveOperands operands, boolean signed, LongToDoubleFunction function) {
        VectorSource source = operands.source(0);
        VectorResult result = operands.result();
        return wave -> {
            long[] a = signed ? source.signed(wave) : source.unsigned(wave);
            double[] lanes = wave.buffers().numbers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = function.applyAsDouble(a[lane]);
            }
            result.writeNumbers(wave, lanes);
        };
    }

    private static WaveAction toInteger(WaveOperands operands, DoubleToLongFunction function) {
        VectorSource source = operands.source(0);
        VectorResult result = operands.result();
        return wave -> {
            double[] a = source.numbers(wave);
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = function.applyAsLong(a[lane]);
            }
            result.writeBits(wave, lanes);
        };
    }

    private static WaveAction packNumbers(WaveOperands operands, DoubleToLongFunction function) {
        VectorSource low = operands.source(0);
        VectorSource high = operands.source(1);
        VectorResult result = operands.result();
        return wave -> {
            double[] a = low.numbers(wave);
            double[] b = high.numbers(wave);
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = halves(function.applyAsLong(a[lane]), function.applyAsLong(b[lane]));
            }
            result.writeBits(wave, lanes);
        };
    }
}
