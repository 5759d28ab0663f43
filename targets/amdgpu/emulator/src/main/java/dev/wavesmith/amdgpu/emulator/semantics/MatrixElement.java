package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.ShortFloats;

/** How the elements of a matrix are stored, by the words in the opcodes' names. */
enum MatrixElement {
    F64(64),
    F32(32),
    /** Single precision whose factors keep 10 bits of fraction. */
    XF32(32),
    I32(32),
    F16(16),
    BF16(16),
    FP8(8),
    BF8(8),
    I8(8),
    IU8(8),
    IU4(4);

    private final int bits;

    MatrixElement(int bits) {
        this.bits = bits;
    }

    int bits() {
        return bits;
    }

    double decode(long low, boolean signed, Target target) {
        return switch (this) {
            case F64 -> FloatFormat.DOUBLE.valueOf(low);
            case F32 -> FloatFormat.SINGLE.valueOf(low);
            case XF32 -> FloatFormat.SINGLE.valueOf(low & ~0x1FFF);
            case F16 -> FloatFormat.HALF.valueOf(low);
            case BF16 -> ShortFloats.fromBrain((int) low);
            case FP8, BF8 ->
                ShortFloats.fromByte(
                        (int) low, this == FP8 ? 3 : 2, target.gpu().generation() == Generation.GFX942);
            case I32, I8 -> (double) BitFields.extract(low, 0, bits, true);
            case IU8, IU4 -> (double) BitFields.extract(low, 0, bits, signed);
        };
    }

    long encodeSum(double value, boolean clamps) {
        return switch (this) {
            case F64, F32, F16 -> WaveOperands.format(bits).bitsOf(value);
            case BF16 -> ShortFloats.toBrain((float) value);
            default -> clamps ? (int) value : (long) value;
        };
    }
}
