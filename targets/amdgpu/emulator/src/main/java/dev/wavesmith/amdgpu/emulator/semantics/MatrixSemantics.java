package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.arithmetic.MatrixLayout;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * WMMA and MFMA: matrix products across all lanes of the wave, whatever EXEC is. Each sum is computed in double precision
 * and rounded once, where the guides leave the order and the rounding of its terms open.
 */
final class MatrixSemantics {
    private static final Pattern NAME = Pattern.compile(
            "V_(WMMA|SWMMAC|MFMA|SMFMAC)_(\\w+?)_(\\d+)X\\d+X(\\d+)(?:_\\d+B(?=_))?_?([A-Z]+\\d+)(?:_([BF][FP]8))?(_SPLIT)?");

    private final WaveOperands operands;
    private final MatrixElement first;
    private final MatrixElement second;
    private final MatrixElement sum;
    private final MatrixLayout layout;
    private final boolean isSparse;

    /** On gfx11 a 16-bit sum takes half of a register, and leaves the other half alone. */
    private final int sumStride;

    private final int sumShift;

    private MatrixSemantics(WaveOperands operands, Matcher name) {
        this.operands = operands;
        isSparse = operands.opcode().is(Flag.SPARSE);
        sum = MatrixElement.valueOf(name.group(2));
        first = MatrixElement.valueOf(name.group(5));
        second = name.group(6) == null ? first : MatrixElement.valueOf(name.group(6));
        int side = Integer.parseInt(name.group(3));
        int waveSize = operands.target().waveSize();
        MatrixLayout.Family family;
        int blocks = 1;
        if (name.group(1).contains("WMMA")) {
            boolean isSplit = operands.target().has(Feature.SPLIT_MATRIX_FACTORS);
            family = isSplit ? MatrixLayout.Family.SPLIT : MatrixLayout.Family.COPIED;
        } else {
            family = sum == MatrixElement.F64 ? MatrixLayout.Family.MFMA_DOUBLE : MatrixLayout.Family.MFMA;
            blocks = items(Slot.DST, sum) * waveSize / (side * side);
        }
        layout = new MatrixLayout(family, side, Integer.parseInt(name.group(4)), blocks, waveSize);
        sumStride = family == MatrixLayout.Family.COPIED ? Integer.SIZE : sum.bits();
        sumShift = sumStride > sum.bits() && operands.bit(Field.OP_SEL, 2) ? Short.SIZE : 0;
    }

    static WaveAction of(WaveOperands operands) {
        Matcher name = NAME.matcher(operands.opcode().name());
        if (!name.matches()) {
            throw Semantics.unsupported();
        }
        MatrixSemantics product = new MatrixSemantics(operands, name);
        boolean negates = (operands.get(Field.NEG) | operands.get(Field.NEG_HI)) != 0;
        if (negates && product.sum != MatrixElement.I32) {
            throw Semantics.unsupported();
        }
        // The sparse products that gfx950 added spread their second factor in another way.
        if (product.isSparse
                && product.items(Slot.SRC0, product.first) * product.first.bits() > Long.SIZE
                && product.layout.family() == MatrixLayout.Family.MFMA) {
            throw Semantics.unsupported();
        }
        return product::execute;
    }

    private int items(Slot slot, MatrixElement element) {
        return ((Register) operands.instruction().operand(slot)).dwords() * Integer.SIZE / element.bits();
    }

    private void execute(Wave wave) {
        int side = layout.side();
        double[] sums = new double[layout.blocks() * side * side];
        for (int index = 0; index < sums.length; index++) {
            sums[index] = isSparse
                    ? computeSparse(wave, index / side, index % side)
                    : compute(wave, index / side / side, index / side % side, index % side);
        }
        for (int index = 0; index < sums.length; index++) {
            MatrixLayout.Position position = layout.inSum(index / side / side, index / side % side, index % side);
            write(wave, position, sum.encodeSum(sums[index], operands.get(Field.CLAMP) != 0));
        }
    }

    /** In the integer products of WMMA, NEG says which factors are signed. */
    private double compute(Wave wave, int block, int row, int column) {
        Target target = operands.target();
        MatrixLayout.Position position = layout.inSum(block, row, column);
        long addend = operands.sourceOperand(2) instanceof Immediate constant
                ? constant.bits()
                : read(wave, Slot.SRC2, position.lane(), position.item() * sumStride + sumShift, sum);
        double value = sign(2) * sum.decode(addend, true, target);
        int broadcastBlock = (block & -(1 << operands.get(Field.CBSZ))) | operands.get(Field.ABID);
        int items = items(Slot.SRC0, first);
        for (int k = 0; k < layout.depth(); k++) {
            MatrixLayout.Position left = layout.inFactor(broadcastBlock % layout.blocks(), row, k, items);
            MatrixLayout.Position right = layout.inFactor(block, column, k, items);
            long a = read(wave, Slot.SRC0, left.lane(), left.item() * first.bits(), first);
            long b = read(wave, Slot.SRC1, swizzled(right.lane()), right.item() * second.bits(), second);
            value = Math.fma(
                    sign(0) * sign(1) * first.decode(a, operands.bit(Field.NEG, 0), target),
                    second.decode(b, operands.bit(Field.NEG, 1), target),
                    value);
        }
        return value;
    }

    /** The first factor has two of every four elements, and the third source says which, in two bits for each. */
    private double computeSparse(Wave wave, int row, int column) {
        Target target = operands.target();
        MatrixLayout.Position position = layout.inSum(0, row, column);
        double value =
                sum.decode(read(wave, Slot.DST, position.lane(), position.item() * sumStride, sum), true, target);
        int items = items(Slot.SRC0, first);
        int set = layout.family() == MatrixLayout.Family.SPLIT
                ? operands.get(Field.OP_SEL)
                : operands.get(Field.CBSZ) % 4 == 0 ? operands.get(Field.ABID) : 0;
        for (int kept = 0; kept < layout.depth() / 2; kept++) {
            MatrixLayout.Position left = layout.inFactor(0, row, kept, items);
            int indices = wave.vector(operands.register(Slot.SRC2))[left.lane()];
            int k = kept / 2 * 4 + (indices >> (2 * (set * items + left.item())) & 3);
            MatrixLayout.Position right = layout.inFactor(0, column, k, 2 * items);
            long a = read(wave, Slot.SRC0, left.lane(), left.item() * first.bits(), first);
            long b = read(wave, Slot.SRC1, right.lane(), right.item() * second.bits(), second);
            value = Math.fma(
                    first.decode(a, operands.bit(Field.NEG, 0), target),
                    second.decode(b, operands.bit(Field.NEG, 1), target),
                    value);
        }
        return value;
    }

    /** A double-precision product has no use for a lane pattern, and its bits negate the sources instead. */
    private double sign(int source) {
        return sum == MatrixElement.F64 && operands.bit(Field.BLGP, source) ? -1 : 1;
    }

    /** The lane that MFMA takes the second factor from. */
    private int swizzled(int lane) {
        int pattern = sum == MatrixElement.F64 ? 0 : operands.get(Field.BLGP);
        return switch (pattern) {
            case 0 -> lane;
            case 1, 2 -> lane % 32 + 32 * (pattern - 1);
            case 3 -> (lane + 16) % 64;
            default -> lane % 16 + 16 * (pattern - 4);
        };
    }

    private long read(Wave wave, Slot slot, int lane, int bit, MatrixElement element) {
        int register = operands.register(slot) + bit / Integer.SIZE;
        long low = Integer.toUnsignedLong(wave.vector(register)[lane] >>> bit % Integer.SIZE);
        return element == MatrixElement.F64 ? low | (long) wave.vector(register + 1)[lane] << Integer.SIZE : low;
    }

    private void write(Wave wave, MatrixLayout.Position position, long value) {
        int bit = position.item() * sumStride + sumShift;
        int register = operands.register(Slot.DST) + bit / Integer.SIZE;
        SubDword part =
                sum.bits() != Short.SIZE ? SubDword.DWORD : bit % Integer.SIZE == 0 ? SubDword.WORD_0 : SubDword.WORD_1;
        int[] lanes = wave.vector(register);
        lanes[position.lane()] = (lanes[position.lane()] & ~part.mask()) | part.place((int) value, false);
        if (sum == MatrixElement.F64) {
            wave.vector(register + 1)[position.lane()] = (int) (value >>> Integer.SIZE);
        }
    }
}
