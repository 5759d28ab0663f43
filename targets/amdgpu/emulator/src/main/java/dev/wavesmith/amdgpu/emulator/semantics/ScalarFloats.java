package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.run.arithmetic.Approximation;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import java.util.function.ToLongFunction;

/** The scalar unit's floating-point arithmetic, from gfx115x on, and the transcendentals of gfx12 that write an SGPR. */
final class ScalarFloats {
    @FunctionalInterface
    private interface Computation {
        double apply(Wave wave, FloatFormat format, Rounding rounding);
    }

    private ScalarFloats() {}

    static WaveAction of(WaveOperands o) {
        ScalarSource a = o.scalar(0);
        ScalarSource b = o.scalar(1);
        ScalarSource c = o.scalar(2);
        return switch (o.opcode()) {
            case S_ADD_F16, S_ADD_F32 -> number(o, (w, f, r) -> f.fma(a.number(w), 1, b.number(w), r));
            case S_SUB_F16, S_SUB_F32 -> number(o, (w, f, r) -> f.fma(b.number(w), -1, a.number(w), r));
            case S_MUL_F16, S_MUL_F32 -> number(o, (w, _, _) -> a.number(w) * b.number(w));
            case S_FMAC_F16, S_FMAC_F32, S_FMAAK_F32, S_FMAMK_F32 ->
                number(o, (w, f, r) -> f.fma(a.number(w), b.number(w), c.number(w), r));
            case S_MIN_F16, S_MIN_F32 -> number(o, (w, _, _) -> FloatFunctions.minimumNumber(a.number(w), b.number(w)));
            case S_MAX_F16, S_MAX_F32 -> number(o, (w, _, _) -> FloatFunctions.maximumNumber(a.number(w), b.number(w)));
            case S_MINIMUM_F16, S_MINIMUM_F32 -> number(o, (w, _, _) -> Math.min(a.number(w), b.number(w)));
            case S_MAXIMUM_F16, S_MAXIMUM_F32 -> number(o, (w, _, _) -> Math.max(a.number(w), b.number(w)));
            case V_S_RCP_F16, V_S_RCP_F32 -> approximate(o, Approximation.RECIPROCAL);
            case V_S_RSQ_F16, V_S_RSQ_F32 -> approximate(o, Approximation.RECIPROCAL_SQUARE_ROOT);
            case V_S_SQRT_F16, V_S_SQRT_F32 -> approximate(o, Approximation.SQUARE_ROOT);
            case V_S_EXP_F16, V_S_EXP_F32 -> approximate(o, Approximation.EXP2);
            case V_S_LOG_F16, V_S_LOG_F32 -> approximate(o, Approximation.LOG2);
            case S_CEIL_F16, S_CEIL_F32 -> number(o, (w, _, _) -> Math.ceil(a.number(w)));
            case S_FLOOR_F16, S_FLOOR_F32 -> number(o, (w, _, _) -> Math.floor(a.number(w)));
            case S_TRUNC_F16, S_TRUNC_F32 -> number(o, (w, _, _) -> FloatFunctions.truncate(a.number(w)));
            case S_RNDNE_F16, S_RNDNE_F32 -> number(o, (w, _, _) -> Math.rint(a.number(w)));
            case S_CVT_F16_F32, S_CVT_F32_F16 -> number(o, (w, _, _) -> a.number(w));
            case S_CVT_HI_F32_F16 -> number(o, (w, _, _) -> FloatFormat.HALF.valueOf(a.unsigned(w) >>> Short.SIZE));
            case S_CVT_F32_I32 -> number(o, (w, _, _) -> (double) a.signed(w));
            case S_CVT_F32_U32 -> number(o, (w, _, _) -> (double) a.unsigned(w));
            case S_CVT_I32_F32 -> integer(o, w -> (int) a.number(w));
            case S_CVT_U32_F32 -> integer(o, w -> ConversionSemantics.unsignedInt(a.number(w)));
            case S_CVT_PK_RTZ_F16_F32 ->
                integer(
                        o,
                        w -> ConversionSemantics.halves(
                                ConversionSemantics.truncatedHalf(a.number(w)),
                                ConversionSemantics.truncatedHalf(b.number(w))));
            default -> throw Semantics.unsupported();
        };
    }

    private static WaveAction approximate(WaveOperands operands, Approximation function) {
        if (operands.get(Field.CLAMP) != 0 || operands.get(Field.OMOD) != 0) {
            throw Semantics.unsupported();
        }
        ScalarSource source = operands.scalar(0);
        boolean absolute = operands.bit(Field.ABS, 0);
        double sign = operands.bit(Field.NEG, 0) ? -1 : 1;
        return number(operands, (wave, format, _) -> {
            double value = sign * (absolute ? Math.abs(source.number(wave)) : source.number(wave));
            return format == FloatFormat.SINGLE ? function.ofFloat((float) value) : function.ofDouble(value);
        });
    }

    private static WaveAction number(WaveOperands operands, Computation computation) {
        ScalarResult result = operands.scalarResult(0);
        FloatFormat format = WaveOperands.format(result.width());
        return wave -> {
            Rounding rounding = wave.mode().rounding(format);
            double value = format.round(computation.apply(wave, format, rounding), rounding);
            result.write(wave, format.bitsOf(wave.mode().flushesResults(format) ? format.flush(value) : value));
        };
    }

    private static WaveAction integer(WaveOperands operands, ToLongFunction<Wave> computation) {
        ScalarResult result = operands.scalarResult(0);
        return wave -> result.write(wave, computation.applyAsLong(wave));
    }
}
