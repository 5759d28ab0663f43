package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.amdgpu.emulator.state.Mode;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Minimum, maximum and median of floats. But for the MINIMUM and MAXIMUM forms they ignore a quiet NaN, but in IEEE mode a signalling one becomes the result,
 * quieted. Before gfx9 they pass denormals on whatever the mode.
 */
final class FloatExtremes {
    private FloatExtremes() {}

    static @Nullable WaveAction of(WaveOperands o) {
        DoubleBinaryOperator minimum = FloatFunctions::minimumNumber;
        DoubleBinaryOperator maximum = FloatFunctions::maximumNumber;
        return switch (o.opcode()) {
            case V_MIN_F16, V_MIN_F32, V_MIN_F64, V_PK_MIN_F16, V_MIN3_F16, V_MIN3_F32 -> chain(o, minimum, minimum);
            case V_MAX_F16, V_MAX_F32, V_MAX_F64, V_PK_MAX_F16, V_MAX3_F16, V_MAX3_F32 -> chain(o, maximum, maximum);
            case V_MINMAX_F16, V_MINMAX_F32 -> chain(o, minimum, maximum);
            case V_MAXMIN_F16, V_MAXMIN_F32 -> chain(o, maximum, minimum);
            case V_MINIMUM_F16,
                    V_MINIMUM_F32,
                    V_MINIMUM_F64,
                    V_PK_MINIMUM_F16,
                    V_MINIMUM3_F16,
                    V_MINIMUM3_F32,
                    V_PK_MINIMUM3_F16 -> chain(o, Math::min, Math::min);
            case V_MAXIMUM_F16,
                    V_MAXIMUM_F32,
                    V_MAXIMUM_F64,
                    V_PK_MAXIMUM_F16,
                    V_MAXIMUM3_F16,
                    V_MAXIMUM3_F32,
                    V_PK_MAXIMUM3_F16 -> chain(o, Math::max, Math::max);
            case V_MINIMUMMAXIMUM_F32 -> chain(o, Math::min, Math::max);
            case V_MAXIMUMMINIMUM_F16, V_MAXIMUMMINIMUM_F32 -> chain(o, Math::max, Math::min);
            case V_MED3_F16, V_MED3_F32 -> LaneWise.numbers(o, FloatFunctions::median);
            case V_MIN_LEGACY_F32 -> LaneWise.numbers(o, (a, b, _) -> a < b ? a : b);
            case V_MAX_LEGACY_F32 -> LaneWise.numbers(o, (a, b, _) -> a >= b ? a : b);
            default -> null;
        };
    }

    /** Combines the first two sources with {@code inner}, and that with any third by {@code outer}. */
    private static WaveAction chain(WaveOperands operands, DoubleBinaryOperator inner, DoubleBinaryOperator outer) {
        boolean hasThird = operands.sourceCount() == 3;
        boolean obeysMode = operands.target().has(Feature.MIN_MAX_FLUSH_DENORMALS);
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource third = operands.source(2);
        VectorResult result = operands.result();
        FloatFormat format = result.format();
        return wave -> {
            Mode mode = wave.mode();
            long[] a = first.unsigned(wave);
            long[] b = second.unsigned(wave);
            long[] c = hasThird ? third.unsigned(wave) : a;
            double[] lanes = wave.buffers().numbers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                double value = pick(format, mode, inner, a[lane], b[lane]);
                lanes[lane] = hasThird ? pick(format, mode, outer, format.bitsOf(value), c[lane]) : value;
            }
            result.writeNumbers(wave, lanes, obeysMode && (mode.flushesInputs(format) || mode.flushesResults(format)));
        };
    }

    private static double pick(FloatFormat format, Mode mode, DoubleBinaryOperator function, long first, long second) {
        double a = format.valueOf(first);
        double b = format.valueOf(second);
        if (mode.isIeee() && Double.isNaN(a) && (first & format.quietBit()) == 0) {
            return format.valueOf(first | format.quietBit());
        }
        if (mode.isIeee() && Double.isNaN(b) && (second & format.quietBit()) == 0) {
            return format.valueOf(second | format.quietBit());
        }
        return function.applyAsDouble(a, b);
    }
}
