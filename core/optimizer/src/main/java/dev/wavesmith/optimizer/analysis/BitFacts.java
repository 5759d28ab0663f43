package dev.wavesmith.optimizer.analysis;

/**
 * What is known about an integer of at most 64 bits, and how operations carry that over.
 *
 * @param zeros the bits that are clear; like {@code ones}, it has no bit beyond the width
 * @param signBits how many bits at the top are equal, at least 1
 */
public record BitFacts(int width, long zeros, long ones, int signBits) {
    /** By width. */
    private static final BitFacts[] UNKNOWN = new BitFacts[Long.SIZE + 1];

    static {
        for (int width = 0; width < UNKNOWN.length; width++) {
            UNKNOWN[width] = new BitFacts(width, 0, 0, 1);
        }
    }

    public BitFacts {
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

    static BitFacts unknown(int width) {
        return UNKNOWN[width];
    }

    static BitFacts of(int width, long value) {
        return new BitFacts(width, ~value, value, 1);
    }

    /** For the values from {@code low} up to {@code high}, both included, which may wrap around. */
    static BitFacts between(int width, long low, long high) {
        long first = low & mask(width);
        long last = high & mask(width);
        long common = Long.compareUnsigned(first, last) <= 0 ? ~covering(first ^ last) : 0;
        boolean signed = signExtend(first, width) <= signExtend(last, width);
        int signBits = signed ? Math.min(of(width, first).signBits, of(width, last).signBits) : 1;
        return new BitFacts(width, ~first & common, first & common, signBits);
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
    BitFacts either(BitFacts other) {
        return new BitFacts(width, zeros & other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
    }

    /** What holds for a value that both describe. */
    BitFacts both(BitFacts other) {
        return new BitFacts(width, zeros | other.zeros, ones | other.ones, Math.max(signBits, other.signBits));
    }

    BitFacts atMost(long unsignedMaximum) {
        return new BitFacts(width, zeros | ~covering(unsignedMaximum), ones, signBits);
    }

    BitFacts nonNegative() {
        return atMost(mask(width - 1));
    }

    BitFacts not() {
        return new BitFacts(width, /* zeros= */ ones, /* ones= */ zeros, signBits);
    }

    BitFacts and(BitFacts other) {
        return new BitFacts(width, zeros | other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
    }

    BitFacts or(BitFacts other) {
        return new BitFacts(width, zeros & other.zeros, ones | other.ones, Math.min(signBits, other.signBits));
    }

    BitFacts xor(BitFacts other) {
        long equal = (zeros & other.zeros) | (ones & other.ones);
        long different = (zeros & other.ones) | (ones & other.zeros);
        return new BitFacts(width, equal, different, Math.min(signBits, other.signBits));
    }

    /** A bit of the sum is known where both addends are, and the least and the greatest sum carry alike. */
    BitFacts add(BitFacts other, int carry) {
        long least = ones + other.ones + carry;
        long greatest = ~zeros + ~other.zeros + carry;
        long known = (zeros | ones) & (other.zeros | other.ones) & ~(least ^ greatest);
        return new BitFacts(width, ~least & known, least & known, Math.min(signBits, other.signBits) - 1);
    }

    BitFacts multiply(BitFacts other) {
        int significant = (width - signBits + 1) + (width - other.signBits + 1);
        BitFacts product =
                new BitFacts(width, mask(trailingZeros() + other.trailingZeros()), 0, width - significant + 1);
        boolean fits = Math.unsignedMultiplyHigh(unsignedMaximum(), other.unsignedMaximum()) == 0;
        return fits ? product.atMost(unsignedMaximum() * other.unsignedMaximum()) : product;
    }

    BitFacts shiftLeft(int amount) {
        return new BitFacts(width, zeros << amount | mask(amount), ones << amount, signBits - amount);
    }

    BitFacts shiftRight(int amount) {
        return new BitFacts(width, ~(unsignedMaximum() >>> amount), ones >>> amount, 1);
    }

    BitFacts shiftRightSigned(int amount) {
        return new BitFacts(
                width, signExtend(zeros, width) >> amount, signExtend(ones, width) >> amount, signBits + amount);
    }

    BitFacts zeroExtend(int wider) {
        return new BitFacts(wider, zeros | ~mask(width), ones, 1);
    }

    /** Sign-extends or truncates. */
    BitFacts resize(int newWidth) {
        return new BitFacts(newWidth, signExtend(zeros, width), signExtend(ones, width), signBits + newWidth - width);
    }

    private static long signExtend(long value, int width) {
        return value << (Long.SIZE - width) >> (Long.SIZE - width);
    }
}
