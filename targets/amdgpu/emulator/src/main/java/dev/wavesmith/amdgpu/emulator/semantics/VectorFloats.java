package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.run.arithmetic.Approximation;
import dev.wavesmith.run.arithmetic.DivisionSteps;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import org.jspecify.annotations.Nullable;

/** Vector floating-point arithmetic. The operands say which format it is in. */
final class VectorFloats {
    private VectorFloats() {}

    static @Nullable WaveAction of(WaveOperands o) {
        FloatFormat format = WaveOperands.format(o.width(o.opcode().operand(0).type()));
        return switch (o.opcode()) {
            case V_ADD_F16, V_ADD_F32, V_ADD_F64, V_PK_ADD_F16 -> sum(o, 1, 1);
            case V_SUB_F16, V_SUB_F32 -> sum(o, 1, -1);
            case V_SUBREV_F16, V_SUBREV_F32 -> sum(o, -1, 1);
            case V_MUL_F16, V_MUL_F32, V_MUL_F64, V_PK_MUL_F16 -> product(o);
            case V_FMA_F16, V_FMA_LEGACY_F16, V_FMAC_F16, V_FMAAK_F16, V_FMAMK_F16, V_PK_FMA_F16, V_PK_FMAC_F16 ->
                fused(o);
            case V_FMA_F32, V_FMAC_F32, V_FMAAK_F32, V_FMAMK_F32, V_FMA_F64, V_FMAC_F64 -> fused(o);
            case V_MAD_F16, V_MAD_LEGACY_F16, V_MAC_F16, V_MADAK_F16, V_MADMK_F16 -> unfused(o, format);
            case V_MAD_F32, V_MAC_F32, V_MADAK_F32, V_MADMK_F32 -> unfused(o, format);
            case V_FMA_MIX_F32, V_FMA_MIXLO_F16, V_FMA_MIXHI_F16 -> MixedPrecision.of(o, true);
            case V_MAD_MIX_F32, V_MAD_MIXLO_F16, V_MAD_MIXHI_F16 -> MixedPrecision.of(o, false);
            case V_MUL_DX9_ZERO_F32 -> LaneWise.numbers(o, (a, b, _) -> a == 0 || b == 0 ? 0 : a * b);
            case V_FMA_DX9_ZERO_F32, V_FMAC_DX9_ZERO_F32 ->
                LaneWise.numbers(o, (a, b, c) -> a == 0 || b == 0 ? 0 + c : format.fma(a, b, c, Rounding.NEAREST_EVEN));
            case V_MAD_LEGACY_F32, V_MAC_LEGACY_F32 ->
                LaneWise.numbers(
                        o, (a, b, c) -> a == 0 || b == 0 ? multiplyAdd(format, 0, 0, c) : multiplyAdd(format, a, b, c));

            case V_TRUNC_F16, V_TRUNC_F32, V_TRUNC_F64 -> LaneWise.numbers(o, (a, _, _) -> FloatFunctions.truncate(a));
            case V_CEIL_F16, V_CEIL_F32, V_CEIL_F64 -> LaneWise.numbers(o, (a, _, _) -> Math.ceil(a));
            case V_FLOOR_F16, V_FLOOR_F32, V_FLOOR_F64 -> LaneWise.numbers(o, (a, _, _) -> Math.floor(a));
            case V_RNDNE_F16, V_RNDNE_F32, V_RNDNE_F64 -> LaneWise.numbers(o, (a, _, _) -> Math.rint(a));
            case V_FRACT_F16, V_FRACT_F32, V_FRACT_F64 ->
                LaneWise.numbers(o, (a, _, _) -> FloatFunctions.fraction(format, a));
            case V_FREXP_MANT_F16, V_FREXP_MANT_F32, V_FREXP_MANT_F64 ->
                LaneWise.numbers(o, (a, _, _) -> FloatFunctions.mantissa(a));
            case V_LDEXP_F16, V_LDEXP_F32 -> withInteger(o, (a, n) -> Math.scalb(a, Math.clamp(n, -512, 512)));
            case V_LDEXP_F64 -> withInteger(o, Math::scalb);
            case V_TRIG_PREOP_F64 -> withInteger(o, FloatFunctions::twoOverPiSegment);

            case V_RCP_F16, V_RCP_F32, V_RCP_IFLAG_F32, V_RCP_F64 -> approximate(o, format, Approximation.RECIPROCAL);
            case V_RSQ_F16, V_RSQ_F32, V_RSQ_F64 -> approximate(o, format, Approximation.RECIPROCAL_SQUARE_ROOT);
            case V_SQRT_F16, V_SQRT_F32, V_SQRT_F64 -> approximate(o, format, Approximation.SQUARE_ROOT);
            case V_EXP_F16, V_EXP_F32, V_EXP_LEGACY_F32 -> approximate(o, format, Approximation.EXP2);
            case V_LOG_F16, V_LOG_F32, V_LOG_LEGACY_F32 -> approximate(o, format, Approximation.LOG2);
            case V_SIN_F16, V_SIN_F32 -> approximate(o, format, Approximation.SINE);
            case V_COS_F16, V_COS_F32 -> approximate(o, format, Approximation.COSINE);
            case V_RSQ_CLAMP_F32, V_RSQ_CLAMP_F64 -> clampedReciprocalRoot(o, format);

            case V_DIV_SCALE_F32, V_DIV_SCALE_F64 -> divisionScale(o, format);
            case V_DIV_FMAS_F32, V_DIV_FMAS_F64 -> divisionStep(o, format);
            case V_DIV_FIXUP_F16, V_DIV_FIXUP_LEGACY_F16, V_DIV_FIXUP_F32, V_DIV_FIXUP_F64 ->
                LaneWise.numbers(o, (a, b, c) -> DivisionSteps.fixup(format, a, b, c));

            case V_CUBEID_F32 -> LaneWise.numbers(o, FloatFunctions::cubeFace);
            case V_CUBESC_F32 -> LaneWise.numbers(o, FloatFunctions::cubeS);
            case V_CUBETC_F32 -> LaneWise.numbers(o, FloatFunctions::cubeT);
            case V_CUBEMA_F32 -> LaneWise.numbers(o, FloatFunctions::cubeMajor);
            default -> FloatExtremes.of(o);
        };
    }

    /** A sum or product of narrower floats, computed as a double, rounds to nearest as the exact one would. */
    private static WaveAction sum(WaveOperands operands, double firstSign, double secondSign) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorResult result = operands.result();
        FloatFormat format = result.format();
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = second.numbers(wave);
            Rounding rounding = wave.mode().rounding(format);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = rounding == Rounding.NEAREST_EVEN
                        ? firstSign * a[lane] + secondSign * b[lane]
                        : format.fma(firstSign, a[lane], secondSign * b[lane], rounding);
            }
            result.writeNumbers(wave, a);
        };
    }

    private static WaveAction product(WaveOperands operands) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorResult result = operands.result();
        FloatFormat format = result.format();
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = second.numbers(wave);
            Rounding rounding = wave.mode().rounding(format);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                double product = a[lane] * b[lane];
                a[lane] = rounding == Rounding.NEAREST_EVEN
                        ? product
                        : format.fma(a[lane], b[lane], Math.copySign(0, product), rounding);
            }
            result.writeNumbers(wave, a);
        };
    }

    private static WaveAction fused(WaveOperands operands) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource third = operands.source(2);
        VectorResult result = operands.result();
        FloatFormat format = result.format();
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = second.numbers(wave);
            double[] c = third.numbers(wave);
            Rounding rounding = wave.mode().rounding(format);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = format.fma(a[lane], b[lane], c[lane], rounding);
            }
            result.writeNumbers(wave, a);
        };
    }

    private static WaveAction unfused(WaveOperands operands, FloatFormat format) {
        return LaneWise.numbers(operands, (a, b, c) -> multiplyAdd(format, a, b, c));
    }

    /** Rounds after each step, and treats denormals as zero whatever the mode. */
    static double multiplyAdd(FloatFormat format, double a, double b, double c) {
        double product = format.flush(format.round(format.flush(a) * format.flush(b), Rounding.NEAREST_EVEN));
        return format.flush(format.round(product + format.flush(c), Rounding.NEAREST_EVEN));
    }

    private static WaveAction approximate(WaveOperands operands, FloatFormat format, Approximation function) {
        if (format == FloatFormat.SINGLE) {
            return LaneWise.numbers(operands, (a, _, _) -> function.ofFloat((float) a));
        }
        return LaneWise.numbers(operands, (a, _, _) -> function.ofDouble(a));
    }

    private static WaveAction clampedReciprocalRoot(WaveOperands operands, FloatFormat format) {
        Approximation root = Approximation.RECIPROCAL_SQUARE_ROOT;
        boolean isSingle = format == FloatFormat.SINGLE;
        double largest = isSingle ? Float.MAX_VALUE : Double.MAX_VALUE;
        return LaneWise.numbers(
                operands,
                (a, _, _) -> Math.clamp(isSingle ? root.ofFloat((float) a) : root.ofDouble(a), -largest, largest));
    }

    @FunctionalInterface
    private interface OfNumberAndInteger {
        double apply(double number, int integer);
    }

    private static WaveAction withInteger(WaveOperands operands, OfNumberAndInteger function) {
        VectorSource number = operands.source(0);
        VectorSource integer = operands.source(1);
        VectorResult result = operands.result();
        return wave -> {
            double[] a = number.numbers(wave);
            long[] b = integer.signed(wave);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = function.apply(a[lane], (int) b[lane]);
            }
            result.writeNumbers(wave, a);
        };
    }

    private static WaveAction divisionScale(WaveOperands operands, FloatFormat format) {
        VectorSource operand = operands.source(0);
        VectorSource denominator = operands.source(1);
        VectorSource numerator = operands.source(2);
        VectorResult result = operands.result();
        ScalarResult scaledLanes = operands.scalarResult(1);
        return wave -> {
            double[] a = operand.numbers(wave);
            double[] b = denominator.numbers(wave);
            double[] c = numerator.numbers(wave);
            long scaled = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = DivisionSteps.scale(format, a[lane], b[lane], c[lane]);
                scaled |= DivisionSteps.scalesQuotient(format, b[lane], c[lane]) ? 1L << lane : 0;
            }
            result.writeNumbers(wave, a);
            scaledLanes.write(wave, scaled & wave.enabledLanes());
        };
    }

    /** {@code v_div_fmas} never flushes its inputs. */
    private static WaveAction divisionStep(WaveOperands operands, FloatFormat format) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource quotient = operands.source(2);
        VectorResult result = operands.result();
        return wave -> {
            double[] a = first.numbers(wave, false);
            double[] b = second.numbers(wave, false);
            double[] c = quotient.numbers(wave, false);
            long scaled = wave.vcc() & wave.exec();
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                a[lane] = DivisionSteps.fmas(format, a[lane], b[lane], c[lane], (scaled >>> lane & 1) != 0);
            }
            result.writeNumbers(wave, a);
        };
    }
}
