package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;

/** One lane of {@code convert_*}. */
final class Conversions {
    private Conversions() {}

    static Term of(Call call, Term x) {
        Overload overload = call.overload();
        Type type = call.type().scalar();
        if (type.isFloat()) {
            return x.type().isFloat()
                    ? toFloat(x, type, overload.rounding())
                    : integerToFloat(x, overload.isUnsigned(0), type, overload.rounding());
        }
        boolean unsigned = overload.element().isUnsigned();
        if (!x.type().isFloat()) {
            return (overload.saturates() ? clamped(x, overload.isUnsigned(0), type.bits(), unsigned) : x)
                    .resized(type, overload.isUnsigned(0));
        }
        Term whole = switch (overload.rounding()) {
            case DEFAULT, TOWARD_ZERO -> x;
            case NEAREST_EVEN -> x.rint();
            case UPWARD -> x.call(Intrinsic.CEIL);
            case DOWNWARD -> x.call(Intrinsic.FLOOR);
        };
        // Out of range the result is up to the implementation, but it is not poison.
        return overload.saturates()
                ? saturated(whole, type, unsigned)
                : x.code()
                        .term(x.code()
                                .b
                                .freeze(whole.cast(unsigned ? Opcode.FPTOUI : Opcode.FPTOSI, type)
                                        .value()));
    }

    private static Term clamped(Term x, boolean fromUnsigned, int bits, boolean toUnsigned) {
        int sourceMagnitude = x.type().bits() - (fromUnsigned ? 0 : 1);
        int magnitude = bits - (toUnsigned ? 0 : 1);
        Term result = x;
        if (!fromUnsigned && (toUnsigned || magnitude < sourceMagnitude)) {
            result = result.max(x.ofBits(toUnsigned ? 0 : -1L << magnitude));
        }
        return magnitude < sourceMagnitude
                ? ScalarFunctions.min(result, x.ofBits((1L << magnitude) - 1), fromUnsigned)
                : result;
    }

    private static Term saturated(Term x, Type type, boolean unsigned) {
        return x.code()
                .term(x.code().b.intrinsic(unsigned ? Intrinsic.FPTOUI_SAT : Intrinsic.FPTOSI_SAT, type, x.value()));
    }

    static Term toFloat(Term x, Type type, Overload.Rounding rounding) {
        if (type.bits() >= x.type().bits()) {
            return x.cast(Opcode.FPEXT, type);
        }
        Term nearest = x.cast(Opcode.FPTRUNC, type);
        Term back = nearest.cast(Opcode.FPEXT, x.type());
        return directed(nearest, back.above(x), back.below(x), rounding);
    }

    private static Term integerToFloat(Term x, boolean unsigned, Type type, Overload.Rounding rounding) {
        Term nearest = x.cast(unsigned ? Opcode.UITOFP : Opcode.SITOFP, type);
        if (rounding == Overload.Rounding.DEFAULT) {
            return nearest;
        }
        Term back = saturated(nearest, x.type(), unsigned);
        Term isBeyond =
                nearest.test(Predicate.FOGE, nearest.of(Math.scalb(1.0, x.type().bits() - (unsigned ? 0 : 1))));
        Term isHigh = back.test(unsigned ? Predicate.UGT : Predicate.SGT, x).or(isBeyond);
        Term isLow = back.test(unsigned ? Predicate.ULT : Predicate.SLT, x).or(nearest.is(Double.NEGATIVE_INFINITY));
        return directed(nearest, isHigh, isLow, rounding);
    }

    /** Steps to the neighbour of the nearest float if that lies on the wrong side. */
    private static Term directed(Term nearest, Term isHigh, Term isLow, Overload.Rounding rounding) {
        return switch (rounding) {
            case DEFAULT, NEAREST_EVEN -> nearest;
            case UPWARD -> nearest.unless(isLow, MathFunctions.neighbour(nearest, isLow));
            case DOWNWARD -> nearest.unless(isHigh, MathFunctions.neighbour(nearest, isLow));
            case TOWARD_ZERO ->
                nearest.unless(nearest.hasSignBit().choose(isLow, isHigh), MathFunctions.neighbour(nearest, isLow));
        };
    }
}
