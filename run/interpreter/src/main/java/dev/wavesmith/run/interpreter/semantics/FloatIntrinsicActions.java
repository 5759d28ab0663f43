package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Latitude;
import dev.wavesmith.run.interpreter.machine.Operands;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The generic intrinsics on floats. */
final class FloatIntrinsicActions {
    /** The error that GPU libraries allow themselves in an elementary function. */
    private static final double LIBRARY_ULPS = 3;

    /** Hardware reduces an angle in single precision, so the error is absolute, and grows with the angle. */
    private static final double ANGLE_ERROR = 0x1p-21;

    private FloatIntrinsicActions() {}

    static Action of(Instruction call) {
        return switch (call.intrinsic()) {
            case VECTOR_REDUCE_FADD -> reducing(call, Double::sum);
            case VECTOR_REDUCE_FMUL -> reducing(call, (a, b) -> a * b);
            case VECTOR_REDUCE_FMAX -> reducing(call, FloatFunctions::maximumNumber);
            case VECTOR_REDUCE_FMIN -> reducing(call, FloatFunctions::minimumNumber);
            case VECTOR_REDUCE_FMAXIMUM -> reducing(call, Math::max);
            case VECTOR_REDUCE_FMINIMUM -> reducing(call, Math::min);
            default -> Floats.withFastMath(call, exact(call));
        };
    }

    private static Action.Body exact(Instruction call) {
        Type type = call.operand(0).type().scalar();
        return switch (call.intrinsic()) {
            case FABS -> x -> x.set(x.bits(0) & ~Floats.signBit(x));
            case COPYSIGN -> x -> x.set((x.bits(0) & ~Floats.signBit(x)) | (x.bits(1) & Floats.signBit(x)));
            case CANONICALIZE -> x -> x.setNumber(x.number(0));
            case FLOOR -> x -> x.setNumber(Math.floor(x.number(0)));
            case CEIL -> x -> x.setNumber(Math.ceil(x.number(0)));
            case TRUNC -> x -> x.setNumber(FloatFunctions.truncate(x.number(0)));
            case RINT, NEARBYINT, ROUNDEVEN -> x -> x.setNumber(Math.rint(x.number(0)));
            case ROUND -> x -> x.setNumber(Floats.roundAwayFromZero(x.number(0)));
            case LRINT, LLRINT -> x -> Casts.toInteger(x, Math.rint(x.number(0)), true);
            case LROUND, LLROUND -> x -> Casts.toInteger(x, Floats.roundAwayFromZero(x.number(0)), true);
            case FPTOSI_SAT -> x -> x.set(Casts.saturated(x.number(0), x.resultWidth(), true));
            case FPTOUI_SAT -> x -> x.set(Casts.saturated(x.number(0), x.resultWidth(), false));
            case CONVERT_TO_FP16 -> x -> x.set(x.latitude().encode(Type.HALF, x.number(0)));
            case FMA -> x -> x.setNumber(Floats.fma(type, x.number(0), x.number(1), x.number(2)));
            case FMULADD -> Floats::multiplyAdd;
            case MINNUM -> x -> extreme(x, FloatFunctions::minimumNumber);
            case MAXNUM -> x -> extreme(x, FloatFunctions::maximumNumber);
            case MINIMUMNUM -> x -> x.setNumber(FloatFunctions.minimumNumber(x.number(0), x.number(1)));
            case MAXIMUMNUM -> x -> x.setNumber(FloatFunctions.maximumNumber(x.number(0), x.number(1)));
            case MINIMUM -> x -> x.setNumber(Math.min(x.number(0), x.number(1)));
            case MAXIMUM -> x -> x.setNumber(Math.max(x.number(0), x.number(1)));
            case LDEXP ->
                x -> x.setNumber(
                        Math.scalb(x.number(0), Math.clamp(x.signed(1), Integer.MIN_VALUE, Integer.MAX_VALUE)));
            case FREXP -> FloatIntrinsicActions::frexp;
            case MODF ->
                x -> {
                    double whole = FloatFunctions.truncate(x.number(0));
                    x.setNumber(Math.copySign(Double.isInfinite(whole) ? 0 : x.number(0) - whole, whole));
                    x.setSecond(x.latitude().encode(type, whole));
                };
            case IS_FPCLASS -> x -> x.set((classOf(type, x.bits(0)) & x.bits(1)) != 0);
            default -> approximate(call, type);
        };
    }

    private static Action.Body approximate(Instruction call, Type type) {
        double ulps = Floats.allowedUlps(call);
        return switch (call.intrinsic()) {
            case SQRT -> x -> x.setApproximately(Math.sqrt(x.number(0)), ulps);
            case EXP -> x -> exponential(x, StrictMath.exp(x.number(0)), ulps);
            case EXP2 -> x -> exponential(x, StrictMath.pow(2, x.number(0)), ulps);
            case EXP10 -> x -> exponential(x, StrictMath.pow(10, x.number(0)), ulps);
            case POW -> x -> exponential(x, Floats.power(x.number(0), x.number(1)), LIBRARY_ULPS);
            case POWI -> x -> exponential(x, Floats.power(x.number(0), (double) x.signed(1)), LIBRARY_ULPS);
            case LOG -> library(StrictMath::log);
            case LOG2 -> library(Floats::log2);
            case LOG10 -> library(StrictMath::log10);
            case SIN -> x -> x.setNumber(ofAngle(x, StrictMath::sin));
            case COS -> x -> x.setNumber(ofAngle(x, StrictMath::cos));
            case SINCOS ->
                x -> {
                    x.setNumber(ofAngle(x, StrictMath::sin));
                    x.setSecond(x.latitude().encode(type, ofAngle(x, StrictMath::cos)));
                };
            case TAN -> library(StrictMath::tan);
            case ASIN -> library(StrictMath::asin);
            case ACOS -> library(StrictMath::acos);
            case ATAN -> library(StrictMath::atan);
            case SINH -> library(StrictMath::sinh);
            case COSH -> library(StrictMath::cosh);
            case TANH -> library(StrictMath::tanh);
            case ATAN2 -> x -> x.setApproximately(StrictMath.atan2(x.number(0), x.number(1)), LIBRARY_ULPS);
            default -> throw NoModel.operation(call);
        };
    }

    private static Action.Body library(DoubleUnaryOperator function) {
        return x -> x.setApproximately(function.applyAsDouble(x.number(0)), LIBRARY_ULPS);
    }

    /** A fast exponential rounds its exponent first, which costs more the larger that is. */
    private static void exponential(Operands x, double value, double ulpsPerUnit) {
        x.setApproximately(value, LIBRARY_ULPS + ulpsPerUnit * Math.abs(FloatFunctions.exponent(value)));
    }

    private static double ofAngle(Operands x, DoubleUnaryOperator function) {
        double angle = x.number(0);
        double unit = Math.max(ANGLE_ERROR, Latitude.ulp(x.register(0).type().scalar(), 1));
        return x.latitude().blur(function.applyAsDouble(angle), unit * (1 + Math.abs(angle)));
    }

    /** These may return either of two zeros, and a NaN if an operand is a signalling one. */
    private static void extreme(Operands x, DoubleBinaryOperator function) {
        Type type = x.result().type().scalar();
        double left = x.number(0);
        double right = x.number(1);
        double result = function.applyAsDouble(left, right);
        if (left == right
                && left == 0
                && x.bits(0) != x.bits(1)
                && !x.latitude().takesUsualChoice()) {
            result = -result;
        }
        boolean signals =
                Double.isNaN(left + right) && (classOf(type, x.bits(0)) == 1 || classOf(type, x.bits(1)) == 1);
        x.setNumber(signals && !x.latitude().takesUsualChoice() ? Double.NaN : result);
    }

    private static int classOf(Type type, long bits) {
        return type == Type.BFLOAT
                ? FloatFormat.SINGLE.classOf(bits << Short.SIZE)
                : Floats.format(type).classOf(bits);
    }

    /** The exponent of an infinity or a NaN is unspecified; GPUs give 0. */
    private static void frexp(Operands x) {
        double value = x.number(0);
        x.setNumber(FloatFunctions.mantissa(value));
        x.setSecond(FloatFunctions.exponent(value));
    }

    /** The vector is the last operand; a sum or product starts from the one before it. */
    private static Action reducing(Instruction call, DoubleBinaryOperator function) {
        int vector = call.argumentCount() - 1;
        double ulps = call.has(Flags.REASSOC) && vector > 0 ? Floats.FAST_MATH_ULPS : 0;
        return Action.whole(x -> {
            double total = x.number(0);
            for (int lane = vector == 0 ? 1 : 0; lane < x.lanes(vector); lane++) {
                double next = function.applyAsDouble(total, x.atLane(lane).number(vector));
                total = Latitude.round(call.type(), x.latitude().blurUlps(call.type(), next, ulps));
            }
            x.setNumber(total);
        });
    }
}
