package dev.wavesmith.run.arithmetic;

/** Instructions that treat a word as four bytes or two halves, each of which has an intrinsic of its own. */
public final class ByteFunctions {
    private ByteFunctions() {}

    /** {@code v_perm_b32}: each selector byte picks a byte of {@code high:low}, a sign, 0x00 or 0xFF. */
    public static int permute(int high, int low, int selectors) {
        long bytes = (long) high << 32 | Integer.toUnsignedLong(low);
        int result = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int selector = selectors >>> shift & 0xFF;
            long picked;
            if (selector < 8) {
                picked = bytes >>> (8 * selector);
            } else if (selector < 12) {
                picked = -(bytes >>> (16 * (selector - 8) + 15) & 1);
            } else {
                picked = selector == 12 ? 0 : -1;
            }
            result |= ((int) picked & 0xFF) << shift;
        }
        return result;
    }

    /** The sum of absolute differences of unsigned fields. A masked sum skips the fields where the reference is 0. */
    public static int sumOfDifferences(int value, int reference, int fieldBits, boolean masked) {
        int mask = (1 << fieldBits) - 1;
        int sum = 0;
        for (int shift = 0; shift < 32; shift += fieldBits) {
            int expected = reference >>> shift & mask;
            if (!masked || expected != 0) {
                sum += Math.abs((value >>> shift & mask) - expected);
            }
        }
        return sum;
    }

    /** {@code v_lerp_u8}: the bytewise average, rounded up where the low bit of the third operand's byte is set. */
    public static int average(int a, int b, int rounding) {
        int result = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            result |= ((a >>> shift & 0xFF) + (b >>> shift & 0xFF) + (rounding >>> shift & 1)) >> 1 << shift;
        }
        return result;
    }

    /** The dot product of two words of integer fields. */
    public static long dot(int a, boolean aSigned, int b, boolean bSigned, int fieldBits) {
        long sum = 0;
        for (int shift = 0; shift < 32; shift += fieldBits) {
            sum += field(a, shift, fieldBits, aSigned) * field(b, shift, fieldBits, bSigned);
        }
        return sum;
    }

    private static long field(int word, int shift, int bits, boolean signed) {
        int top = word << (32 - shift - bits);
        return signed ? top >> (32 - bits) : top >>> (32 - bits);
    }
}
