package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;

/**
 * The steps of a correctly rounded division or square root. The first gives either the result, for zeros, infinities
 * and NaNs, or an estimate; {@code madm} refines it. Between the steps a number's exponent has no bounds, since a
 * register of its own extends it. Here a general register then holds a number near one, and the other the power of two.
 */
final class ExactSteps {
    private static final int NO_EXPONENT = 8;
    /** An addend that many powers of two below a product only decides a tie, however much smaller it is. */
    private static final int NEGLIGIBLE = 300;
    /** The bits of an estimate that are dropped, so that a sequence with too few steps gives wrong results. */
    private static final int DOUBLE_ESTIMATE_LOSS = 31;

    private record Scaled(double significand, int exponent) {
        static Scaled of(double value, int exponent) {
            int own = value == 0 || !Double.isFinite(value) ? 0 : FloatFunctions.exponent(value);
            return new Scaled(Math.scalb(value, -own), exponent + own);
        }

        boolean isOrdinary() {
            return significand != 0 && Double.isFinite(significand);
        }
    }

    private final XeInstruction instruction;
    private final HardwareThread thread;
    private final FloatFormat format;

    private ExactSteps(XeInstruction instruction, HardwareThread thread) {
        this.instruction = instruction;
        this.thread = thread;
        format = FloatChannel.formatOf(instruction.destination().type());
    }

    static void execute(XeInstruction instruction, HardwareThread thread, int enabled) {
        ExactSteps steps = new ExactSteps(instruction, thread);
        for (int rest = enabled; rest != 0; rest &= rest - 1) {
            int channel = Integer.numberOfTrailingZeros(rest);
            if (instruction.opcode() == XeOpcode.MADM) {
                steps.refine(channel);
            } else {
                thread.setFlagBits(instruction, 1 << channel, steps.begin(channel) ? -1 : 0);
            }
        }
    }

    /** Returns whether the result is final. */
    private boolean begin(int channel) {
        Scaled a = read(0, channel);
        if (instruction.function() == Subfunction.RSQTM) {
            boolean isFinal = !a.isOrdinary() || a.significand < 0;
            double root = Math.sqrt(Math.scalb(a.significand, a.exponent & 1));
            write(channel, isFinal ? root : estimate(1 / root), isFinal ? 0 : -(a.exponent >> 1));
            return isFinal;
        }
        Scaled b = read(1, channel);
        boolean isFinal = !a.isOrdinary() || !b.isOrdinary();
        write(
                channel,
                isFinal ? a.significand / b.significand : estimate(1 / b.significand),
                isFinal ? 0 : -b.exponent);
        return isFinal;
    }

    private double estimate(double exact) {
        if (format == FloatFormat.SINGLE) {
            return format.round(exact, Rounding.NEAREST_EVEN);
        }
        return Double.longBitsToDouble(Double.doubleToLongBits(exact) >> DOUBLE_ESTIMATE_LOSS << DOUBLE_ESTIMATE_LOSS);
    }

    private void refine(int channel) {
        Scaled addend = read(0, channel);
        Scaled a = read(1, channel);
        Scaled b = read(2, channel);
        int product = a.exponent + b.exponent;
        int gap = addend.significand == 0 ? 0 : addend.exponent - product;
        boolean productLeads = gap <= 0 && a.significand != 0 && b.significand != 0;
        int exponent = productLeads ? product : addend.exponent;
        double c = productLeads ? Math.scalb(addend.significand, Math.max(gap, -NEGLIGIBLE)) : addend.significand;
        double factor = productLeads ? a.significand : Math.scalb(a.significand, Math.clamp(-gap, -NEGLIGIBLE, 0));
        Rounding rounding = new FloatChannel(instruction, thread).rounding();
        if (instruction.destination().offset() / 2 == NO_EXPONENT) {
            write(channel, format.scaledFma(factor, b.significand, c, exponent, rounding), 0);
        } else {
            write(channel, format.fma(factor, b.significand, c, rounding), exponent);
        }
    }

    private int place(XeOperand operand, int channel) {
        return thread.place(operand.at(operand.file(), operand.number(), 0).withStride(1), channel);
    }

    private int[] exponents(XeOperand operand) {
        return thread.exponents[Math.min(operand.offset() / 2, NO_EXPONENT)];
    }

    private Scaled read(int index, int channel) {
        XeOperand source = instruction.source(index);
        double value = format.valueOf(
                thread.general.load(place(source, channel), source.type().bytes()));
        value = source.absolute() ? Math.abs(value) : value;
        return Scaled.of(source.negated() ? -value : value, exponents(source)[channel]);
    }

    private void write(int channel, double value, int exponent) {
        XeOperand destination = instruction.destination();
        thread.general.store(place(destination, channel), destination.type().bytes(), format.bitsOf(value));
        exponents(destination)[channel] = destination.offset() / 2 >= NO_EXPONENT ? 0 : exponent;
    }
}
