package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.ShortFloats;

/** The formats of the Open Compute Project's microscaling, and the wider ones that they convert to, by their names in opcodes. */
enum NarrowFormat {
    F32(8, 23),
    F16(5, 10),
    BF16(8, 7),
    FP8(4, 3),
    BF8(5, 2),
    FP6(2, 3),
    BF6(3, 2),
    FP4(2, 1);

    private static final int SCALE_BIAS = 127;
    private static final int NOT_A_SCALE = 0xff;
    private static final double LARGEST_FP8 = 448;
    private static final double LARGEST_BF8 = 57_344;

    private final int exponentBits;
    private final int fractionBits;

    NarrowFormat(int exponentBits, int fractionBits) {
        this.exponentBits = exponentBits;
        this.fractionBits = fractionBits;
    }

    /** The power of two that the low byte stands for. */
    static double scale(int bits) {
        int exponent = bits & NOT_A_SCALE;
        return exponent == NOT_A_SCALE ? Double.NaN : Math.scalb(1.0, exponent - SCALE_BIAS);
    }

    int bits() {
        return 1 + exponentBits + fractionBits;
    }

    /** Element {@code index} of those that lie side by side in a lane's registers. */
    double read(Wave wave, int register, int lane, int index) {
        int first = register + index * bits() / Integer.SIZE;
        int shift = index * bits() % Integer.SIZE;
        long pair = Integer.toUnsignedLong(wave.vector(first)[lane]);
        if (shift + bits() > Integer.SIZE) {
            pair |= (long) wave.vector(first + 1)[lane] << Integer.SIZE;
        }
        return decode(pair >>> shift);
    }

    /** Replaces such an element, and keeps the bits around it. */
    void write(Wave wave, int register, int lane, int index, long code) {
        for (int bit = 0; bit < bits(); bit++) {
            int position = index * bits() + bit;
            int[] lanes = wave.vector(register + position / Integer.SIZE);
            lanes[lane] = (lanes[lane] & ~(1 << position)) | (int) (code >>> bit & 1) << position;
        }
    }

    /** The number in the low bits. */
    double decode(long low) {
        int code = (int) BitFields.extract(low, 0, bits(), false);
        return switch (this) {
            case F32 -> Float.intBitsToFloat(code);
            case F16 -> FloatFormat.HALF.valueOf(code);
            case BF16 -> ShortFloats.fromBrain(code);
            case FP8, BF8 -> ShortFloats.fromByte(code, fractionBits, false);
            case FP6, BF6, FP4 -> {
                int exponent = code >> fractionBits & ((1 << exponentBits) - 1);
                int significand = (code & ((1 << fractionBits) - 1)) | (exponent == 0 ? 0 : 1 << fractionBits);
                double magnitude = Math.scalb((double) significand, Math.max(exponent, 1) - bias() - fractionBits);
                yield code >> (bits() - 1) == 0 ? magnitude : -magnitude;
            }
        };
    }

    /** Rounds to nearest even. A format without infinities and NaNs always saturates, and one of 8 bits may. */
    long encode(double value, boolean saturates) {
        return switch (this) {
            case F32 -> FloatFormat.SINGLE.bitsOf(value);
            case F16 -> FloatFormat.HALF.bitsOf(value);
            case BF16 -> ShortFloats.toBrain((float) value);
            case FP8, BF8 -> {
                double largest = this == FP8 ? LARGEST_FP8 : LARGEST_BF8;
                yield ShortFloats.toByte(saturates ? Math.clamp(value, -largest, largest) : value, fractionBits, false);
            }
            case FP6, BF6, FP4 -> {
                int sign = 1 << (bits() - 1);
                int exponent = Math.max(Math.getExponent(value), 1 - bias());
                double places = Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
                double magnitude = ((exponent + bias() - 1) << fractionBits) + places;
                yield (Math.copySign(1, value) < 0 ? sign : 0) | (magnitude < sign ? (int) magnitude : sign - 1);
            }
        };
    }

    private int bias() {
        return (1 << (exponentBits - 1)) - 1;
    }
}
