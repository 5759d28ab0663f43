package dev.wavesmith.intel.emulator.semantics;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeInstruction.Product;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.fault.Fault;

/** {@code dpas}. Each sum is computed in double precision and rounded to a float; how the hardware rounds is not published. */
public final class SystolicProduct {
    private static final int ROW_BITS = Product.DEPTH * Integer.SIZE;

    private SystolicProduct() {}

    public static void execute(XeInstruction dpas, HardwareThread thread) {
        Product shape = requireNonNull(dpas.product());
        XeOperand addend = dpas.source(0);
        XeOperand right = dpas.source(1);
        XeOperand left = dpas.source(2);
        int bits = shape.leftHasNibbles() ? Byte.SIZE / 2 : left.type().bytes() * Byte.SIZE;
        if (shape.leftHasNibbles() != shape.rightHasNibbles()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of factors of two sizes");
        }
        int addendBits = addend.type().bytes() * Byte.SIZE;
        for (int row = 0; row < shape.rows(); row++) {
            for (int rest = thread.enabled(dpas); rest != 0; rest &= rest - 1) {
                int column = Integer.numberOfTrailingZeros(rest);
                int cell = row * Product.COLUMNS + column;
                double sum = addend.isNull() ? 0 : element(thread, addend, cell * addendBits, addendBits);
                for (int bit = 0; bit < ROW_BITS; bit += bits) {
                    int inColumn = (bit / Integer.SIZE * Product.COLUMNS + column) * Integer.SIZE + bit % Integer.SIZE;
                    sum += element(thread, left, row * ROW_BITS + bit, bits) * element(thread, right, inColumn, bits);
                }
                DataType type = dpas.destination().type();
                thread.general.store(
                        thread.place(dpas.destination(), cell),
                        type.bytes(),
                        type.isFloat() ? encode(type, (float) sum) : (long) sum);
            }
        }
    }

    private static long encode(DataType type, float value) {
        if (type == DataType.BF) {
            return BrainFloat.bitsOf(value);
        }
        FloatFormat format = FloatChannel.formatOf(type);
        return format.bitsOf(format.round(value, Rounding.NEAREST_EVEN));
    }

    private static double decode(DataType type, long bits) {
        return type == DataType.BF
                ? BrainFloat.valueOf(bits)
                : FloatChannel.formatOf(type).valueOf(bits);
    }

    private static double element(HardwareThread thread, XeOperand matrix, int position, int bits) {
        DataType type = matrix.type();
        long high = thread.general.load(matrix.address() + position / Byte.SIZE, type.bytes())
                >>> (position % Byte.SIZE)
                << -bits;
        return type.isFloat()
                ? decode(type, high >>> -bits)
                : (double) (type.isSigned() ? high >> -bits : high >>> -bits);
    }
}
