package dev.wavesmith.intel.emulator.semantics;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.fault.Fault;
import java.util.List;

/**
 * One channel of an instruction on floats, and the conversion of any result to the destination's type. The math unit's
 * functions are rounded correctly here; the hardware's are a little less exact.
 */
final class FloatChannel {
    // The bits of the control register that say how to round, and that keep denormals.
    private static final int ROUNDING_SHIFT = 4;
    private static final int DOUBLE_DENORMALS = 1 << 6;
    private static final int SINGLE_DENORMALS = 1 << 7;
    private static final int HALF_DENORMALS = 1 << 10;
    private static final List<Rounding> ROUNDINGS = List.of(Rounding.values());

    private final XeInstruction instruction;
    private final DataType result;
    private final int control;
    private final Rounding rounding;

    FloatChannel(XeInstruction instruction, HardwareThread thread) {
        this.instruction = instruction;
        result = instruction.destination().type();
        control = (int) thread.control.load(0, Integer.BYTES);
        rounding = ROUNDINGS.get(control >> ROUNDING_SHIFT & 3);
    }

    static FloatFormat formatOf(DataType type) {
        return switch (type) {
            case HF -> FloatFormat.HALF;
            case F -> FloatFormat.SINGLE;
            case DF -> FloatFormat.DOUBLE;
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this mix of types");
        };
    }

    Rounding rounding() {
        return rounding;
    }

    private double flushed(DataType type, double value) {
        int keeps = type == DataType.DF ? DOUBLE_DENORMALS : type == DataType.F ? SINGLE_DENORMALS : HALF_DENORMALS;
        return (control & keeps) != 0 ? value : formatOf(type).flush(value);
    }

    private double source(int index, long bits) {
        if (index >= instruction.sourceCount()) {
            return 0;
        }
        DataType type = instruction.source(index).type();
        return type == DataType.BF
                ? BrainFloat.valueOf(bits)
                : flushed(type, formatOf(type).valueOf(bits));
    }

    boolean compare(long a, long b) {
        return holds(source(0, a), source(1, b));
    }

    private boolean holds(double a, double b) {
        boolean isUnordered = Double.isNaN(a) || Double.isNaN(b);
        if (instruction.condition() == ConditionModifier.UN) {
            return isUnordered;
        }
        return isUnordered
                ? instruction.condition() == ConditionModifier.NE
                : IntegerChannel.holds(instruction.condition(), a < b ? -1 : a > b ? 1 : 0);
    }

    /** Whether a result satisfies the instruction's condition, against zero. */
    boolean test(long bits) {
        if (result.isFloat()) {
            return holds(formatOf(result).valueOf(bits), 0);
        }
        return IntegerChannel.holds(instruction.condition(), Long.signum(result.extend(bits)));
    }

    long compute(long first, long second, long third, boolean choosesFirst) {
        boolean copies = instruction.opcode() == XeOpcode.MOV
                || (instruction.opcode() == XeOpcode.SEL && instruction.isPredicated());
        int copied = instruction.opcode() == XeOpcode.MOV || choosesFirst ? 0 : 1;
        if (copies && instruction.source(copied).type() == result && !instruction.has(XeInstruction.Option.SATURATE)) {
            return copied == 0 ? first : second;
        }
        double a = source(0, first);
        double b = source(1, second);
        double c = source(2, third);
        double value = switch (instruction.opcode()) {
            case MOV -> a;
            case SEL -> copies ? (choosesFirst ? a : b) : extreme(a, b);
            case CSEL -> holds(c, 0) ? a : b;
            case ADD -> fused(a, 1, b);
            case MUL -> a == 0 || b == 0 ? a * b : fused(a, b, -0.0);
            case MAD -> fused(b, c, a);
            case FRC -> FloatFunctions.fraction(formatOf(result), a);
            case RNDD -> Math.floor(a);
            case RNDU -> Math.ceil(a);
            case RNDE -> Math.rint(a);
            case RNDZ -> FloatFunctions.truncate(a);
            case MATH -> math(a);
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this on floats");
        };
        return result.isFloat() ? bitsOf(value) : toInteger(value);
    }

    private double extreme(double a, double b) {
        boolean takesLess =
                instruction.condition() == ConditionModifier.LT || instruction.condition() == ConditionModifier.LE;
        return takesLess ? FloatFunctions.minimumNumber(a, b) : FloatFunctions.maximumNumber(a, b);
    }

    private double fused(double a, double b, double c) {
        return formatOf(result.isFloat() ? result : instruction.source(0).type())
                .fma(a, b, c, rounding);
    }

    private double math(double x) {
        double exact = switch (requireNonNull(instruction.function())) {
            case INV -> 1 / x;
            case LOG ->
                x == Math.scalb(1.0, Math.getExponent(x)) && x > 0 && Double.isFinite(x)
                        ? Math.getExponent(x)
                        : Math.log(x) / Math.log(2);
            case EXP -> Math.pow(2, x);
            case SQT -> Math.sqrt(x);
            case RSQT -> 1 / Math.sqrt(x);
            case SIN -> Math.sin(x);
            default -> Math.cos(x);
        };
        return formatOf(result).round(exact, Rounding.NEAREST_EVEN);
    }

    private long bitsOf(double value) {
        if (result == DataType.BF && instruction.opcode() == XeOpcode.MOV) {
            return BrainFloat.bitsOf((float) value);
        }
        FloatFormat format = formatOf(result);
        double rounded = flushed(result, format.round(value, rounding));
        boolean saturates = instruction.has(XeInstruction.Option.SATURATE);
        return format.bitsOf(!saturates ? rounded : rounded > 0 ? Math.min(rounded, 1) : 0);
    }

    /** Rounds toward zero and saturates; a NaN gives zero. */
    private long toInteger(double value) {
        if (result == DataType.UQ) {
            return value >= 0x1p63 ? (long) (value - 0x1p63) ^ Long.MIN_VALUE : Math.max(0, (long) value);
        }
        return saturated((long) value);
    }

    private long saturated(long value) {
        if (result.bytes() == Long.BYTES) {
            return value;
        }
        long largest = (1L << (result.bytes() * Byte.SIZE - (result.isSigned() ? 1 : 0))) - 1;
        return Math.clamp(value, result.isSigned() ? ~largest : 0, largest);
    }

    long fromInteger(long value) {
        if (!result.isFloat()) {
            return instruction.has(XeInstruction.Option.SATURATE) ? saturated(value) : value;
        }
        long high = instruction.source(0).type() == DataType.UQ ? value >>> Integer.SIZE : value >> Integer.SIZE;
        double low = (double) Integer.toUnsignedLong((int) value);
        boolean fitsDouble = high == 0 || high == -1;
        return bitsOf(
                fitsDouble ? (double) value : formatOf(result).scaledFma((double) high, 0x1p32, low, 0, rounding));
    }
}
