package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.semantics.Casts;
import dev.wavesmith.run.interpreter.semantics.Floats;
import dev.wavesmith.run.interpreter.semantics.Integers;
import java.math.BigInteger;

/** OpenCL's {@code convert_*}. */
final class ConvertFunctions {
    private ConvertFunctions() {}

    static Action of(Instruction call, Overload overload) {
        Type to = call.type().scalar();
        boolean fromFloat = call.operand(0).type().scalar().isFloat();
        boolean fromSigned = !overload.isUnsigned(0);
        boolean toSigned = !overload.element().isUnsigned();
        Rounding rounding = rounding(overload, to.isFloat() ? Rounding.NEAREST_EVEN : Rounding.TOWARD_ZERO);
        if (to.isFloat()) {
            FloatFormat format = Floats.format(to);
            return Action.laneWise(x -> x.setNumber(
                    fromFloat ? format.round(x.number(0), rounding) : round(x.big(0, fromSigned), to, rounding)));
        }
        if (!fromFloat) {
            return Action.laneWise(x -> x.set(
                    overload.saturates()
                            ? Integers.saturate(x.big(0, fromSigned), to.bits(), toSigned)
                            : x.big(0, fromSigned)));
        }
        if (overload.saturates()) {
            return Action.laneWise(x -> x.set(Casts.saturated(integral(x.number(0), rounding), to.bits(), toSigned)));
        }
        return Action.laneWise(x -> Casts.toInteger(x, integral(x.number(0), rounding), toSigned));
    }

    static Rounding rounding(Overload overload, Rounding usual) {
        return switch (overload.rounding()) {
            case DEFAULT -> usual;
            case NEAREST_EVEN -> Rounding.NEAREST_EVEN;
            case TOWARD_ZERO -> Rounding.TOWARD_ZERO;
            case UPWARD -> Rounding.UP;
            case DOWNWARD -> Rounding.DOWN;
        };
    }

    private static double integral(double value, Rounding rounding) {
        return switch (rounding) {
            case NEAREST_EVEN -> Math.rint(value);
            case UP -> Math.ceil(value);
            case DOWN -> Math.floor(value);
            case TOWARD_ZERO -> value;
        };
    }

    /** The two halves of a 64-bit integer are exact doubles, and a fused sum of them rounds once. */
    private static double round(BigInteger value, Type type, Rounding rounding) {
        if (type != Type.DOUBLE || value.signum() == 0) {
            return Floats.format(type).round(Casts.toFloat(value, type), rounding);
        }
        double high = value.shiftRight(Integer.SIZE).doubleValue();
        return FloatFormat.DOUBLE.fma(high, 0x1p32, (double) Integer.toUnsignedLong(value.intValue()), rounding);
    }
}
