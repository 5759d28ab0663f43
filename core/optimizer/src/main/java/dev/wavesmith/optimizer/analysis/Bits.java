package dev.wavesmith.optimizer.analysis;

/**
 * What is known about an integer of at most 64 bits, and how operations carry that over.
 *
 * @param zeros the bits that are clear; like {@code ones}, it has no bit beyond the width
 * @param signBits how many bits at the top are equal, at least 1
 */
public record Bits(int width, long zeros, long ones, int signBits) {
    /** By width. */
    private static final Bits[] UNKNOWN = new Bits[Long.SIZE + 1];

    static {
        for (int width = 0; width < UNKNOWN.length; width++) {
            UNKNOWN[width] = new Bits(width, 0, 0, 1);
        }
    }

    public Bits {
        zeros &= mask(width);
        ones &= mask(width) & ~zeros;
        int unused = Long.SIZE - width;
        long likeSign = zeros << unused < 0 ? zeros << unused : ones << unused;
        int known = likeSign < 0 ? Long.numberOfLeadingZeros(~likeSign) : 0;
        signBits = Math.min(width, Math.max(Math.max(1, signBits), known));
    }

    /** The lowest {@code count} bits. */
    public static long mask(int count) {
        return count >= Long.SIZE ? -1L : (1L << count) - 1;
    }

    static Bits unknown(int width) {
        return UNKNOWN[width];
    }

    static Bits of(int width, long value) {
        return new Bits(width, ~value, value, 1);
    }

    /** For the values from {@code low} up to {@code high}, both included, which may wrap around. */
    static Bits between(int width, long low, long high) {
        long first = low & mask(width);
        long last = high & mask(width);
        long common = Long.compareUnsigned(first, last) <= 0 ? ~covering(first ^ last) : 0;
        boolean signed = signExtend(first, width) <= signExtend(last, width);
        int signBits = signed ? Math.min(of(width, first).signBits, of(width, last).signBits) : 1;
        return new Bits(width, ~first & common, first & common, signBits);
    }

    /** All bits up to the highest that is set. */
    public static long covering(long value) {
        return mask(Long.SIZE - Long.numberOfLeadingZeros(value));
    }

    public boolean isConstant() {
        return (zeros | ones) == mask(width);
    }

    public boolean isNonNegative() {
        return zeros >>> (width - 1) != 0;
    }

    public int leadingZeros() {
        return Long.numberOfLeadingZeros(unsignedMaximum()) - (Long.SIZE - width);
    }

    public int trailingZeros() {
        return Long.numberOfTrailingZeros(~zeros);
    }

    /** Also the bits that may be set. */
    public long unsignedMaximum() {
        return ~zeros & mask(width);
    }

    public long signedMinimum() {
        return isNonNegative() ? ones : ones | (-1L << (width - signBits));
    }

    public long signedMaximum() {
        return ones >>> (width - 1) != 0 ? signExtend(~zeros, width) : ~zeros & mask(width - signBits);
    }

    /** What holds for a value that is one of the two. */
    Bits either(Bits other) {
        return new Bits(width, zeros & other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
    }

    /** What holds for a value that both describe. */
    Bits both(Bits other) {
        return new Bits(width, zeros | other.zeros, ones | other.ones, Math.max(signBits, other.signBits));
    }

    Bits atMost(long unsignedMaximum) {
        return new Bits(width, zeros | ~covering(unsignedMaximum), ones, signBits);
    }

    Bits nonNegative() {
        return atMost(mask(width - 1));
    }

    Bits not() {
        return new Bits(width, /* zeros= */ ones, /* ones= */ zeros, signBits);
    }

    Bits and(Bits other) {
        return new Bits(width, zeros | other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
    }

    Bits or(Bits other) {
        return new Bits(width, zeros & other.zeros, ones | other.ones, Math.min(signBits, other.signBits));
    }

    Bits xor(Bits other) {
        long equal = (zeros & other.zeros) | (ones & other.ones);
        long different = (zeros & other.ones) | (ones & other.zeros);
        return new Bits(width, equal, different, Math.min(signBits, other.signBits));
    }

    /** A bit of the sum is known where both addends are, and the least and the greatest sum carry alike. */
    Bits add(Bits other, int carry) {
        long least = ones + other.ones + carry;
        long greatest = ~zeros + ~other.zeros + carry;
        long known = (zeros | ones) & (other.zeros | other.ones) & ~(least ^ greatest);
        return new Bits(width, ~least & known, least & known, Math.min(signBits, other.signBits) - 1);
    }

    Bits multiply(Bits other) {
        int significant = (width - signBits + 1) + (width - other.signBits + 1);
        Bits product = new Bits(width, mask(trailingZeros() + other.trailingZeros()), 0, width - significant + 1);
        boolean fits = Math.unsignedMultiplyHigh(unsignedMaximum(), other.unsignedMaximum()) == 0;
        return fits ? product.atMost(unsignedMaximum() * other.unsignedMaximum()) : product;
    }

    Bits shiftLeft(int amount) {
        return new Bits(width, zeros << amount | mask(amount), ones << amount, signBits - amount);
    }

    Bits shiftRight(int amount) {
        return new Bits(width, ~(unsignedMaximum() >>> amount), ones >>> amount, 1);
    }

    Bits shiftRightSigned(int amount) {
        return new Bits(
                width, signExtend(zeros, width) >> amount, signExtend(ones, width) >> amount, signBits + amount);
    }

    Bits zeroExtend(int wider) {
        return new Bits(wider, zeros | ~mask(width), ones, 1);
    }

    /** Sign-extends or truncates. */
    Bits resize(int newWidth) {
        return new Bits(newWidth, signExtend(zeros, width), signExtend(ones, width), signBits + newWidth - width);
    }

    private static long signExtend(long value, int width) {
        return value << (Long.SIZE - width) >> (Long.SIZE - width);
    }
}
