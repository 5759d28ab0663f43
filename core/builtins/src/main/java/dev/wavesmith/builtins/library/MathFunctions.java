package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import java.util.List;

/** Picks the body of each maths function, and holds those that take only a line. */
final class MathFunctions {
    private MathFunctions() {}

    /** One lane of the result. */
    static Term of(Call call, List<Term> arguments) {
        Term x = arguments.getFirst();
        Term y = arguments.get(Math.min(1, arguments.size() - 1));
        if (call.overload().precision() == Overload.Precision.NATIVE && x.type() == Type.FLOAT) {
            call.code().b.setFastMath(Flags.AFN | Flags.ARCP);
            return approximate(call.builtin(), x, y);
        }
        return switch (call.builtin()) {
            case CEIL -> x.call(Intrinsic.CEIL);
            case FLOOR -> x.call(Intrinsic.FLOOR);
            case TRUNC -> x.call(Intrinsic.TRUNC);
            case RINT -> x.rint();
            case ROUND -> x.call(Intrinsic.ROUND);
            case FABS -> x.abs();
            case COPYSIGN -> x.withSignOf(y);
            case FMAX -> x.max(y);
            case FMIN -> x.min(y);
            case MAXMAG ->
                x.max(y).unless(x.abs().above(y.abs()), x).unless(y.abs().above(x.abs()), y);
            case MINMAG ->
                x.min(y).unless(x.abs().below(y.abs()), x).unless(y.abs().below(x.abs()), y);
            case FDIM -> x.minus(y).unless(x.test(Predicate.FOLE, y), 0);
            case FMA -> x.fma(y, arguments.getLast());
            case MAD -> x.call(Intrinsic.FMULADD, y, arguments.getLast());
            case DIVIDE -> x.over(y);
            case RECIP -> x.of(1).over(x);
            case SQRT -> withAccuracyOf(call, x.sqrt());
            case RSQRT -> x.of(1).over(x.sqrt());
            case LDEXP -> x.scaled(y);
            case ILOGB ->
                x.exponent()
                        .minus(1)
                        .unless(x.is(0), Integer.MIN_VALUE)
                        .unless(x.isFinite().not(), Integer.MAX_VALUE);
            case LOGB ->
                x.exponent()
                        .minus(1)
                        .toFloat(x.type())
                        .unless(x.is(0), Double.NEGATIVE_INFINITY)
                        .unless(x.isFinite().not(), x.abs());
            case NAN -> call.code().term(call.code().b.floating(call.type().scalar(), Double.NaN));
            case NEXTAFTER -> neighbour(x, y.above(x)).unless(x.is(y), y).unless(x.test(Predicate.FUNO, y), Double.NaN);
            default -> ofAnyFloat(call.builtin(), x, y);
        };
    }

    /** A function that has no instruction. One of a single argument ignores {@code y}. */
    static Term ofAnyFloat(Builtin builtin, Term x, Term y) {
        return narrowed(transcendental(builtin, widened(x), widened(y)), x.type());
    }

    /** One lane of the result, and of what is stored through the last argument. */
    static List<Term> withSecondResult(Builtin builtin, List<Term> arguments) {
        Term x = arguments.getFirst();
        return switch (builtin) {
            case FRACT -> {
                Term floor = x.call(Intrinsic.FLOOR);
                Term fraction = x.minus(floor).atMost(1 - Math.scalb(1.0, -x.precision()));
                yield List.of(
                        fraction.unless(x.is(0).or(x.isInfinite()), x.of(0).withSignOf(x)), floor);
            }
            case MODF -> {
                Term whole = x.call(Intrinsic.TRUNC);
                yield List.of(x.minus(whole).unless(x.isInfinite(), 0).withSignOf(x), whole);
            }
            case FREXP ->
                List.of(x.significand(), x.exponent().unless(x.isFinite().not(), 0));
            case SINCOS -> {
                Trigonometry.Point point = Trigonometry.ofRadians(widened(x));
                yield List.of(narrowed(point.sine(), x.type()), narrowed(point.cosine(), x.type()));
            }
            case LGAMMA_R -> {
                Term sign = SpecialFunctions.signOfGamma(widened(x));
                yield List.of(
                        narrowed(SpecialFunctions.lgamma(widened(x)), x.type()),
                        x.code().i32(0).unless(sign.above(0), 1).unless(sign.below(0), -1));
            }
            default -> {
                Remainders.Division division = Remainders.nearest(widened(x), widened(arguments.get(1)));
                yield List.of(narrowed(division.remainder(), x.type()), division.quotient());
            }
        };
    }

    private static Term transcendental(Builtin builtin, Term x, Term y) {
        return switch (builtin) {
            case EXP -> Exponentials.exp(x);
            case EXP2 -> Exponentials.exp2(x);
            case EXP10 -> Exponentials.exp10(x);
            case EXPM1 -> Exponentials.expm1(x);
            case SINH -> Exponentials.sinh(x);
            case COSH -> Exponentials.cosh(x);
            case TANH -> Exponentials.tanh(x);
            case LOG -> Logarithms.log(x);
            case LOG2 -> Logarithms.log2(x);
            case LOG10 -> Logarithms.log10(x);
            case LOG1P -> Logarithms.log1p(x);
            case ASINH -> Logarithms.asinh(x);
            case ACOSH -> Logarithms.acosh(x);
            case ATANH -> Logarithms.atanh(x);
            case POW -> Powers.pow(x, y);
            case POWR -> Powers.powr(x, y);
            case POWN -> Powers.pown(x, y);
            case ROOTN -> Powers.rootn(x, y);
            case CBRT -> Powers.cbrt(x);
            case HYPOT -> Powers.length(List.of(x, y));
            case SIN -> Trigonometry.ofRadians(x).sine();
            case COS -> Trigonometry.ofRadians(x).cosine();
            case TAN -> Trigonometry.ofRadians(x).tangent();
            case SINPI -> Trigonometry.ofHalfTurns(x).sine();
            case COSPI -> Trigonometry.ofHalfTurns(x).cosine();
            case TANPI -> Trigonometry.ofHalfTurns(x).tangent();
            case ASIN -> Trigonometry.asin(x);
            case ACOS -> Trigonometry.acos(x);
            case ATAN -> Trigonometry.atan2(x, x.of(1));
            case ATAN2 -> Trigonometry.atan2(x, y);
            case ASINPI -> Trigonometry.asin(x).over(Math.PI);
            case ACOSPI -> Trigonometry.acos(x).over(Math.PI);
            case ATANPI -> Trigonometry.atan2(x, x.of(1)).over(Math.PI);
            case ATAN2PI -> Trigonometry.atan2(x, y).over(Math.PI);
            case ERF -> SpecialFunctions.erf(x);
            case ERFC -> SpecialFunctions.erfc(x);
            case LGAMMA -> SpecialFunctions.lgamma(x);
            case TGAMMA -> SpecialFunctions.tgamma(x);
            case FMOD -> Remainders.fmod(x, y);
            case REMAINDER -> Remainders.nearest(x, y).remainder();
            default -> throw new IllegalArgumentException(builtin + " is no maths function");
        };
    }

    /** The {@code native_*} functions are as exact as the hardware happens to be. */
    private static Term approximate(Builtin builtin, Term x, Term y) {
        return switch (builtin) {
            case SIN -> x.call(Intrinsic.SIN);
            case COS -> x.call(Intrinsic.COS);
            case TAN -> x.call(Intrinsic.SIN).over(x.call(Intrinsic.COS));
            case EXP -> x.call(Intrinsic.EXP);
            case EXP2 -> x.call(Intrinsic.EXP2);
            case EXP10 -> x.call(Intrinsic.EXP10);
            case LOG -> x.call(Intrinsic.LOG);
            case LOG2 -> x.call(Intrinsic.LOG2);
            case LOG10 -> x.call(Intrinsic.LOG10);
            case POWR -> x.call(Intrinsic.LOG2).times(y).call(Intrinsic.EXP2);
            case SQRT -> x.sqrt();
            case RSQRT -> x.of(1).over(x.sqrt());
            case RECIP -> x.of(1).over(x);
            default -> x.over(y);
        };
    }

    private static Term withAccuracyOf(Call call, Term result) {
        ((Instruction) result.value()).setMetadata("fpmath", call.instruction().metadata("fpmath"));
        return result;
    }

    /** The next float above or below. */
    static Term neighbour(Term x, Term upwards) {
        Term start = x.unless(x.is(0), upwards.choose(x.of(0), x.of(-0.0)));
        Term bits = start.bits();
        return upwards.xor(start.hasSignBit())
                .choose(bits.plus(1), bits.minus(1))
                .cast(Opcode.BITCAST, x.type());
    }

    /** Functions of {@code half} and {@code bfloat} are computed in {@code float}. */
    static Term widened(Term x) {
        return x.type() == Type.HALF || x.type() == Type.BFLOAT ? x.cast(Opcode.FPEXT, Type.FLOAT) : x;
    }

    static Term narrowed(Term x, Type type) {
        return x.cast(Opcode.FPTRUNC, type);
    }
}
