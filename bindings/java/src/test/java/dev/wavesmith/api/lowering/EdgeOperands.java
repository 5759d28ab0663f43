package dev.wavesmith.api.lowering;

import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import java.math.BigInteger;
import java.util.Random;

/** Operands that favour the edges of their type. */
final class EdgeOperands {
    private static final double[] NOTABLE = {
        0,
        1,
        0.5,
        1.5,
        2,
        2.5,
        3,
        10,
        0.49999997,
        65504,
        65520,
        88.7,
        103.5,
        126.5,
        149,
        0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        0x1p127,
        0x1p-96,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private final Random random;

    EdgeOperands(long seed) {
        random = new Random(seed);
    }

    /** Writes a value of a scalar or vector type. */
    void write(Type type, byte[] memory, int offset) {
        int laneBits = type.scalar().bits();
        BigInteger bits = BigInteger.ZERO;
        for (int lane = 0; lane < type.lanes(); lane++) {
            BigInteger value = type.scalar() instanceof FloatType format && laneBits <= Long.SIZE
                    ? BigInteger.valueOf(encoding(format))
                    : integer(laneBits);
            bits = bits.shiftLeft(laneBits).or(value.mod(BigInteger.ONE.shiftLeft(laneBits)));
        }
        for (int i = 0; i * Byte.SIZE < type.bits(); i++) {
            memory[offset + i] = bits.shiftRight(i * Byte.SIZE).byteValue();
        }
    }

    /** Reads one lane of a scalar or vector type. */
    static BigInteger read(Type type, int lane, byte[] memory, int offset) {
        int laneBits = type.scalar().bits();
        byte[] highFirst = new byte[Math.ceilDiv(type.bits(), Byte.SIZE)];
        for (int i = 0; i < highFirst.length; i++) {
            highFirst[highFirst.length - 1 - i] = memory[offset + i];
        }
        return new BigInteger(1, highFirst).shiftRight(lane * laneBits).mod(BigInteger.ONE.shiftLeft(laneBits));
    }

    private BigInteger integer(int bits) {
        BigInteger nearby = BigInteger.valueOf(random.nextInt(-2, 3));
        BigInteger magnitude = switch (random.nextInt(6)) {
            case 0 -> nearby;
            case 1 -> BigInteger.ONE.shiftLeft(bits - 1).add(nearby);
            case 2 -> BigInteger.ONE.shiftLeft(random.nextInt(bits)).add(nearby);
            case 3 -> new BigInteger(bits, random);
            default -> new BigInteger(1 + random.nextInt(bits), random);
        };
        return random.nextInt(4) == 0 ? magnitude.negate() : magnitude;
    }

    /** NaNs are quiet, as a signaling one may or may not stay so. */
    private long encoding(FloatType format) {
        long sign = random.nextInt(3) == 0 ? 1L << (format.bits() - 1) : 0;
        long magnitude = switch (random.nextInt(8)) {
            case 0, 1 -> format.encode(NOTABLE[random.nextInt(NOTABLE.length)]);
            case 2 -> Math.abs(format.encode(NOTABLE[random.nextInt(NOTABLE.length)]) + random.nextInt(-1, 2));
            case 3 -> random.nextLong(1L << random.nextInt(1, format.fractionBits() + 2));
            case 4 -> random.nextLong() >>> (Long.SIZE + 1 - format.bits());
            case 5 -> format.encode(nearTie());
            default ->
                format.encode(Math.scalb(random.nextDouble(), random.nextInt(-8, random.nextBoolean() ? 9 : 70)));
        };
        return sign | (Double.isNaN(format.decode(magnitude)) ? format.encode(Double.NaN) : magnitude);
    }

    /** Halfway between two numbers of a 16-bit format, or as good as. */
    private double nearTie() {
        int digits = random.nextBoolean() ? 11 : 8;
        double tie = random.nextInt(1 << (digits - 1), 1 << digits) + 0.5;
        return Math.scalb(tie + random.nextInt(-1, 2) * Math.ulp(tie), random.nextInt(-20, 4));
    }
}
