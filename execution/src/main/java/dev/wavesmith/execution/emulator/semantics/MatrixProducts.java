package dev.wavesmith.execution.emulator.semantics;

import dev.wavesmith.execution.arithmetic.FloatFormat;
import dev.wavesmith.execution.emulator.state.Wave;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Slot;
import java.util.List;

/**
 * WMMA: a product of two 16 by 16 matrices, added to a third, across all lanes of the wave.
 *
 * <p>Lane i holds row i of the first factor and column i of the second, and the other groups of 16 lanes hold copies. In
 * the accumulator a lane holds one column, and the rows are dealt out over the groups of lanes and then the registers.
 */
final class MatrixProducts {
    private static final int SIDE = 16;

    /** How the elements of a matrix are stored. */
    private enum Element {
        F32(32),
        I32(32),
        F16(16),
        BF16(16),
        IU8(8),
        IU4(4);

        private final int bits;

        Element(int bits) {
            this.bits = bits;
        }

        double decode(int dword, int shift, boolean signed) {
            return switch (this) {
                case F32 -> Float.intBitsToFloat(dword);
                case F16 -> FloatFormat.HALF.valueOf(dword >>> shift);
                case BF16 -> Float.intBitsToFloat(dword >>> shift << Short.SIZE);
                case I32, IU8, IU4 -> (double) BitFields.extract(dword, shift, bits, signed);
            };
        }

        int encode(double value, boolean clamps) {
            int single = Float.floatToRawIntBits((float) value);
            return switch (this) {
                case F32 -> single;
                case F16 -> (int) FloatFormat.HALF.bitsOf(value);
                case BF16 -> (single + 0x7FFF + (single >>> Short.SIZE & 1)) >>> Short.SIZE;
                case I32, IU8, IU4 -> clamps ? (int) value : (int) (long) value;
            };
        }
    }

    private final Operands operands;
    private final Element factor;
    private final Element sum;
    private final int sumShift;

    private MatrixProducts(Operands operands) {
        this.operands = operands;
        List<String> words = Mnemonics.words(operands.opcode());
        sum = Element.valueOf(words.get(2));
        factor = Element.valueOf(words.getLast());
        sumShift = sum.bits == Short.SIZE && operands.bit(Field.OP_SEL, 2) ? Short.SIZE : 0;
    }

    static Action of(Operands operands) {
        MatrixProducts product = new MatrixProducts(operands);
        if (product.sum != Element.I32 && (operands.get(Field.NEG) != 0 || operands.get(Field.NEG_HI) != 0)) {
            throw Semantics.unsupported();
        }
        return product::execute;
    }

    private void execute(Wave wave) {
        int groups = wave.size() / SIDE;
        int[][] results = new int[SIDE / groups][wave.size()];
        for (int register = 0; register < results.length; register++) {
            for (int lane = 0; lane < wave.size(); lane++) {
                int firstOfGroup = lane & -SIDE;
                int row = register * groups + lane / SIDE;
                double value = sum.decode(accumulator(wave, register, lane), sumShift, true);
                for (int k = 0; k < SIDE; k++) {
                    value += factor(wave, Slot.SRC0, 0, firstOfGroup + row, k) * factor(wave, Slot.SRC1, 1, lane, k);
                }
                results[register][lane] = sum.encode(value, operands.get(Field.CLAMP) != 0);
            }
        }
        int kept = sum.bits == Short.SIZE ? ~(0xFFFF << sumShift) : 0;
        for (int register = 0; register < results.length; register++) {
            int[] lanes = wave.vector(operands.register(Slot.DST) + register);
            for (int lane = 0; lane < lanes.length; lane++) {
                lanes[lane] = (lanes[lane] & kept) | results[register][lane] << sumShift;
            }
        }
    }

    private int accumulator(Wave wave, int register, int lane) {
        int first = operands.register(Slot.SRC2);
        return first < 0 ? operands.constant(2) : wave.vector(first + register)[lane];
    }

    /** In the integer products, NEG says which factors are signed. */
    private double factor(Wave wave, Slot slot, int number, int lane, int k) {
        int bit = k * factor.bits;
        int dword = wave.vector(operands.register(slot) + bit / Integer.SIZE)[lane];
        return factor.decode(dword, bit % Integer.SIZE, operands.bit(Field.NEG, number));
    }
}
