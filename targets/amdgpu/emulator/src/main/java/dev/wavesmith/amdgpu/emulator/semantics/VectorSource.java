package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.run.arithmetic.FloatFormat;
import java.util.Arrays;

/**
 * A source of a vector instruction, with its part of a dword picked and its modifiers applied. Every lane below the
 * wave's lane limit is read into a buffer that belongs to the source's position.
 */
final class VectorSource {
    private static final ScalarSource ZERO = new ScalarSource(Off.OFF, Integer.SIZE);

    private final int position;
    private final int vgpr;
    private final ScalarSource scalar;
    private final int width;
    private final FloatFormat format;
    private final SubDword part;
    private final boolean extendsSign;
    private final long keptBits;
    private final long flippedBits;
    private final boolean isPlainDword;

    /** How the bits of a register become a value of {@code width} bits. */
    record Shape(int width, SubDword part, boolean extendsSign, boolean absolute, boolean negated) {
        static Shape of(int width, boolean highHalf, boolean absolute, boolean negated) {
            return new Shape(width, highHalf ? SubDword.WORD_1 : SubDword.DWORD, false, absolute, negated);
        }
    }

    VectorSource(int position, GpuOperand operand, Shape shape) {
        this.position = position;
        width = shape.width;
        vgpr = operand instanceof Register register && register.isVector() ? WaveRegisters.vectorIndex(register) : -1;
        scalar = vgpr < 0 ? new ScalarSource(operand, width) : ZERO;
        format = WaveOperands.format(width);
        part = shape.part;
        extendsSign = shape.extendsSign;
        keptBits = -1L >>> (Long.SIZE - width + (shape.absolute ? 1 : 0));
        flippedBits = shape.negated ? format.signBit() : 0;
        isPlainDword =
                vgpr >= 0 && width == Integer.SIZE && part == SubDword.DWORD && !shape.absolute && !shape.negated;
    }

    static VectorSource absent(int position) {
        return new VectorSource(position, Off.OFF, Shape.of(Integer.SIZE, false, false, false));
    }

    static VectorSource of(WaveOperands operands, int position) {
        OperandSpec spec = operands.sourceSpec(position);
        int number = spec.sourceNumber();
        int width = operands.width(spec.type());
        boolean absolute = operands.bit(Field.ABS, number);
        boolean negated = operands.bit(operands.part() == WaveOperands.Part.HIGH ? Field.NEG_HI : Field.NEG, number);
        Shape shape;
        if (operands.instruction().encoding() == Encoding.SDWA && (number == 0 || number == 1)) {
            SubDword part = SubDword.numbered(operands.get(number == 0 ? Field.SRC0_SEL : Field.SRC1_SEL));
            shape = new Shape(width, part, operands.bit(Field.SEXT, number), absolute, negated);
        } else {
            shape = Shape.of(width, width == Short.SIZE && readsHighHalf(operands, spec), absolute, negated);
        }
        return new VectorSource(position, operands.sourceOperand(position), shape);
    }

    private static boolean readsHighHalf(WaveOperands operands, OperandSpec spec) {
        if (operands.part() == WaveOperands.Part.HIGH) {
            return !operands.opcode().is(Flag.PACKED) || operands.bit(Field.OP_SEL_HI, spec.sourceNumber());
        }
        return operands.bit(Field.OP_SEL, spec.isTied() ? WaveOperands.RESULT_BIT : spec.sourceNumber());
    }

    int width() {
        return width;
    }

    FloatFormat format() {
        return format;
    }

    /** The lanes' bits, zero-extended. */
    long[] unsigned(Wave wave) {
        long[] lanes = wave.buffers().integers(position);
        int limit = wave.laneLimit();
        if (vgpr < 0) {
            Arrays.fill(lanes, 0, limit, shaped(scalar.unsigned(wave)));
            return lanes;
        }
        int[] low = wave.vector(vgpr);
        if (isPlainDword) {
            for (int lane = 0; lane < limit; lane++) {
                lanes[lane] = low[lane] & 0xFFFF_FFFFL;
            }
        } else {
            int[] high = width == Long.SIZE ? wave.vector(vgpr + 1) : low;
            for (int lane = 0; lane < limit; lane++) {
                lanes[lane] = shaped((low[lane] & 0xFFFF_FFFFL) | (long) high[lane] << Integer.SIZE);
            }
        }
        return lanes;
    }

    private long shaped(long bits) {
        long value = part == SubDword.DWORD ? bits : part.extract((int) bits, extendsSign);
        return (value & keptBits) ^ flippedBits;
    }

    /** The lanes' bits, sign-extended. */
    long[] signed(Wave wave) {
        long[] lanes = unsigned(wave);
        int unused = Long.SIZE - width;
        for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
            lanes[lane] = lanes[lane] << unused >> unused;
        }
        return lanes;
    }

    /** The lanes' numbers, with denormals flushed if the mode says so. */
    double[] numbers(Wave wave) {
        return numbers(wave, wave.mode().flushesInputs(format));
    }

    double[] numbers(Wave wave, boolean flushes) {
        double[] lanes = wave.buffers().numbers(position);
        int limit = wave.laneLimit();
        if (isPlainDword) {
            int[] bits = wave.vector(vgpr);
            for (int lane = 0; lane < limit; lane++) {
                lanes[lane] = Float.intBitsToFloat(bits[lane]);
            }
        } else if (vgpr < 0) {
            Arrays.fill(lanes, 0, limit, format.valueOf(shaped(scalar.unsigned(wave))));
        } else {
            long[] bits = unsigned(wave);
            for (int lane = 0; lane < limit; lane++) {
                lanes[lane] = format.valueOf(bits[lane]);
            }
        }
        for (int lane = 0; flushes && lane < limit; lane++) {
            lanes[lane] = format.flush(lanes[lane]);
        }
        return lanes;
    }
}
