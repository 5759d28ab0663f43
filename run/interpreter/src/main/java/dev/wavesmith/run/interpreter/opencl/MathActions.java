package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.semantics.Floats;
import java.math.BigDecimal;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** OpenCL's maths functions. */
final class MathActions {
    /** The largest error that OpenCL allows any of the full-precision functions. */
    private static final double FULL_ULPS = 16;

    /** What it allows the {@code half_} and {@code fast_} functions, and what is assumed of the {@code native_} ones. */
    static final double REDUCED_ULPS = 8192;

    private static final int QUOTIENT_MODULUS = 128;

    private MathActions() {}

    static Action of(Instruction call, Overload overload) {
        double ulps = overload.precision() == Overload.Precision.FULL ? FULL_ULPS : REDUCED_ULPS;
        DoubleUnaryOperator unary = unary(overload.builtin());
        if (unary != null) {
            return Action.laneWise(x -> x.setApproximately(unary.applyAsDouble(x.number(0)), ulps));
        }
        DoubleBinaryOperator binary = binary(overload.builtin());
        if (binary != null) {
            return Action.laneWise(x -> x.setApproximately(binary.applyAsDouble(x.number(0), second(x)), ulps));
        }
        boolean hasPointer = overload.builtin().family() == Builtin.Family.MATH_WITH_POINTER;
        return Action.laneWise(
                hasPointer
                        ? withPointer(overload.builtin(), call.type().scalar())
                        : exact(overload.builtin(), call.type().scalar()));
    }

    private static double second(Operands x) {
        return x.register(1).type().scalar().isFloat() ? x.number(1) : (double) x.signed(1);
    }

    private static @Nullable DoubleUnaryOperator unary(Builtin builtin) {
        return switch (builtin) {
            case ACOS -> StrictMath::acos;
            case ACOSH -> SpecialFunctionValues::acosh;
            case ACOSPI -> x -> StrictMath.acos(x) / Math.PI;
            case ASIN -> StrictMath::asin;
            case ASINH -> SpecialFunctionValues::asinh;
            case ASINPI -> x -> StrictMath.asin(x) / Math.PI;
            case ATAN -> StrictMath::atan;
            case ATANH -> SpecialFunctionValues::atanh;
            case ATANPI -> x -> StrictMath.atan(x) / Math.PI;
            case CBRT -> StrictMath::cbrt;
            case COS -> StrictMath::cos;
            case COSH -> StrictMath::cosh;
            case COSPI -> SpecialFunctionValues::cosPi;
            case ERF -> SpecialFunctionValues::erf;
            case ERFC -> SpecialFunctionValues::erfc;
            case EXP -> StrictMath::exp;
            case EXP2 -> x -> StrictMath.pow(2, x);
            case EXP10 -> x -> StrictMath.pow(10, x);
            case EXPM1 -> StrictMath::expm1;
            case LGAMMA -> SpecialFunctionValues::logGamma;
            case LOG -> StrictMath::log;
            case LOG2 -> Floats::log2;
            case LOG10 -> StrictMath::log10;
            case LOG1P -> StrictMath::log1p;
            case RECIP -> x -> 1 / x;
            case RSQRT -> x -> 1 / Math.sqrt(x);
            case SIN -> StrictMath::sin;
            case SINH -> StrictMath::sinh;
            case SINPI -> SpecialFunctionValues::sinPi;
            case SQRT -> Math::sqrt;
            case TAN -> StrictMath::tan;
            case TANH -> StrictMath::tanh;
            case TANPI -> x -> SpecialFunctionValues.sinPi(x) / SpecialFunctionValues.cosPi(x);
            case TGAMMA -> SpecialFunctionValues::gamma;
            default -> null;
        };
    }

    private static @Nullable DoubleBinaryOperator binary(Builtin builtin) {
        return switch (builtin) {
            case ATAN2 -> StrictMath::atan2;
            case ATAN2PI -> (y, x) -> StrictMath.atan2(y, x) / Math.PI;
            case DIVIDE -> (a, b) -> a / b;
            case HYPOT -> StrictMath::hypot;
            case POW, POWN -> Floats::power;
            case POWR -> SpecialFunctionValues::powr;
            case ROOTN -> (x, n) -> SpecialFunctionValues.root(x, (long) n);
            default -> null;
        };
    }

    private static Action.Body exact(Builtin builtin, Type type) {
        return switch (builtin) {
            case CEIL -> x -> x.setNumber(Math.ceil(x.number(0)));
            case FLOOR -> x -> x.setNumber(Math.floor(x.number(0)));
            case RINT -> x -> x.setNumber(Math.rint(x.number(0)));
            case ROUND -> x -> x.setNumber(Floats.roundAwayFromZero(x.number(0)));
            case TRUNC -> x -> x.setNumber(FloatFunctions.truncate(x.number(0)));
            case FABS -> x -> x.set(x.bits(0) & ~Floats.signBit(x));
            case COPYSIGN -> x -> x.set((x.bits(0) & ~Floats.signBit(x)) | (x.bits(1) & Floats.signBit(x)));
            case ILOGB -> x -> x.set(Double.isNaN(x.number(0)) ? Integer.MAX_VALUE : (int) logb(x.number(0)));
            case LOGB -> x -> x.setNumber(logb(x.number(0)));
            case NAN -> x -> x.setNumber(Double.NaN);
            case FDIM -> x -> x.setNumber(x.number(0) <= x.number(1) ? 0 : x.number(0) - x.number(1));
            case FMAX -> x -> x.setNumber(FloatFunctions.maximumNumber(x.number(0), x.number(1)));
            case FMIN -> x -> x.setNumber(FloatFunctions.minimumNumber(x.number(0), x.number(1)));
            case FMOD -> x -> x.setNumber(x.number(0) % x.number(1));
            case REMAINDER -> x -> x.setNumber(Math.IEEEremainder(x.number(0), x.number(1)));
            case LDEXP -> x -> x.setNumber(Math.scalb(x.number(0), (int) x.signed(1)));
            case MAXMAG -> x -> x.setNumber(byMagnitude(x.number(0), x.number(1), FloatFunctions::maximumNumber));
            case MINMAG -> x -> x.setNumber(byMagnitude(x.number(0), x.number(1), FloatFunctions::minimumNumber));
            case NEXTAFTER -> MathActions::nextAfter;
            case FMA -> x -> x.setNumber(Floats.fma(type, x.number(0), x.number(1), x.number(2)));
            default -> Floats::multiplyAdd;
        };
    }

    private static double logb(double x) {
        if (x == 0 || !Double.isFinite(x)) {
            return x == 0 ? Double.NEGATIVE_INFINITY : Math.abs(x);
        }
        return FloatFunctions.exponent(x) - 1;
    }

    private static double byMagnitude(double a, double b, DoubleBinaryOperator extreme) {
        if (Math.abs(a) == Math.abs(b)) {
            return extreme.applyAsDouble(a, b);
        }
        return extreme.applyAsDouble(Math.abs(a), Math.abs(b)) == Math.abs(a) ? a : b;
    }

    private static void nextAfter(Operands x) {
        double from = x.number(0);
        double toward = x.number(1);
        if (Double.isNaN(from) || Double.isNaN(toward) || from == toward) {
            x.setNumber(Double.isNaN(from) ? from : toward);
        } else if (from == 0) {
            x.set((x.bits(1) & Floats.signBit(x)) | 1);
        } else {
            x.set(x.bits(0) + ((from < toward) == (from > 0) ? 1 : -1));
        }
    }

    private static Action.Body withPointer(Builtin builtin, Type type) {
        return switch (builtin) {
            case FRACT ->
                x -> {
                    double value = x.number(0);
                    x.setNumber(
                            value == 0 || Double.isInfinite(value)
                                    ? Math.copySign(0, value)
                                    : FloatFunctions.fraction(Floats.format(type), value));
                    deliver(x, type, x.latitude().encode(type, Math.floor(value)));
                };
            case MODF ->
                x -> {
                    double whole = FloatFunctions.truncate(x.number(0));
                    x.setNumber(Math.copySign(Double.isInfinite(whole) ? 0 : x.number(0) - whole, whole));
                    deliver(x, type, x.latitude().encode(type, whole));
                };
            case FREXP ->
                x -> {
                    x.setNumber(FloatFunctions.mantissa(x.number(0)));
                    deliver(x, Type.I32, FloatFunctions.exponent(x.number(0)));
                };
            case LGAMMA_R ->
                x -> {
                    x.setApproximately(SpecialFunctionValues.logGamma(x.number(0)), FULL_ULPS);
                    deliver(x, Type.I32, (long) SpecialFunctionValues.gammaSign(x.number(0)));
                };
            case SINCOS ->
                x -> {
                    x.setApproximately(StrictMath.sin(x.number(0)), FULL_ULPS);
                    deliver(
                            x,
                            type,
                            x.latitude()
                                    .encode(type, x.latitude().blurUlps(type, StrictMath.cos(x.number(0)), FULL_ULPS)));
                };
            default -> MathActions::remainderAndQuotient;
        };
    }

    private static void remainderAndQuotient(Operands x) {
        double dividend = x.number(0);
        double divisor = x.number(1);
        double remainder = Math.IEEEremainder(dividend, divisor);
        long quotient = 0;
        if (!Double.isNaN(remainder) && Double.isFinite(divisor)) {
            BigDecimal multiple = new BigDecimal(dividend).subtract(new BigDecimal(remainder));
            quotient = multiple.divideToIntegralValue(new BigDecimal(divisor))
                    .remainder(BigDecimal.valueOf(QUOTIENT_MODULUS))
                    .longValue();
        }
        x.setNumber(remainder);
        deliver(x, Type.I32, quotient);
    }

    /** Stores this lane of the second result through the last argument. */
    private static void deliver(Operands x, Type type, long bits) {
        int size = type.bits() / Byte.SIZE;
        x.item().memory().store(x.address(x.count() - 1) + (long) x.lane() * size, size, bits, x.isUndefined(0));
    }
}
