package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.FactorFormat;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.arithmetic.MatrixLayout;

/** The matrix products of floats of 8, 6 and 4 bits, in which every 32 elements of a row or column may have a scale. */
final class ScaledProductSemantics {
    private static final int BLOCK = 32;
    private static final int WAVE_SIZE = 64;

    /** @param scales the register of the scales, or -1 */
    private record Factor(NarrowFormat format, int register, int scales, int scaleByte) {}

    private final WaveOperands operands;
    private final MatrixLayout layout;
    private final Factor first;
    private final Factor second;

    private ScaledProductSemantics(WaveOperands operands) {
        this.operands = operands;
        int side = operands.opcode().operand(0).dwords() == 4 ? 16 : 32;
        layout = new MatrixLayout(MatrixLayout.Family.MFMA, side, BLOCK * WAVE_SIZE / side, 1, WAVE_SIZE);
        first = factor(0, Field.CBSZ, Slot.SRC0, Slot.SRC3);
        second = factor(1, Field.BLGP, Slot.SRC1, Slot.SRC4);
    }

    static WaveAction of(WaveOperands operands) {
        return new ScaledProductSemantics(operands)::execute;
    }

    private Factor factor(int index, Field formatField, Slot elements, Slot scales) {
        FactorFormat format = FactorFormat.numbered(operands.get(formatField));
        if (format == null) {
            throw Semantics.unsupported();
        }
        int scaleByte = (operands.bit(Field.SCALE_BYTE_LOW, index) ? 1 : 0)
                + (operands.bit(Field.SCALE_BYTE_HIGH, index) ? 2 : 0);
        return new Factor(
                NarrowFormat.valueOf(format.name()), operands.register(elements), operands.register(scales), scaleByte);
    }

    private void execute(Wave wave) {
        int side = layout.side();
        float[] sums = new float[side * side];
        for (int index = 0; index < sums.length; index++) {
            MatrixLayout.Position position = layout.inSum(0, index / side, index % side);
            double sum = Float.intBitsToFloat(
                    operands.sourceOperand(2) instanceof Immediate constant
                            ? (int) constant.bits()
                            : wave.vector(operands.register(Slot.SRC2) + position.item())[position.lane()]);
            for (int k = 0; k < layout.depth(); k++) {
                sum += element(wave, first, index / side, k) * element(wave, second, index % side, k);
            }
            sums[index] = (float) sum;
        }
        for (int index = 0; index < sums.length; index++) {
            MatrixLayout.Position position = layout.inSum(0, index / side, index % side);
            wave.vector(operands.register(Slot.DST) + position.item())[position.lane()] =
                    Float.floatToRawIntBits(sums[index]);
        }
    }

    /** A lane has 32 consecutive elements of 6 or 4 bits, but two runs of 16 bytes that lie half the depth apart. */
    private double element(Wave wave, Factor factor, int index, int k) {
        int run = factor.format().bits() == Byte.SIZE ? BLOCK / 2 : BLOCK;
        int groups = WAVE_SIZE / layout.side();
        int lane = index + layout.side() * (k / run % groups);
        double element = factor.format().read(wave, factor.register(), lane, k / run / groups * run + k % run);
        return element * scale(wave, factor, index + layout.side() * (k / BLOCK));
    }

    private static double scale(Wave wave, Factor factor, int lane) {
        return factor.scales() < 0
                ? 1
                : NarrowFormat.scale(wave.vector(factor.scales())[lane] >>> (Byte.SIZE * factor.scaleByte()));
    }
}
