package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.base.input.Limits;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A record: a code and its operands, with a cursor for reading them in turn. The stream reuses one for all records. */
final class RecordFields {
    private static final byte[] NO_BLOB = {};

    int code;
    byte[] blob = NO_BLOB;
    private long[] values = new long[64];
    private int size;
    private int cursor;

    void clear() {
        size = 0;
        cursor = 0;
        blob = NO_BLOB;
    }

    void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size + 1);
        }
        values[size++] = value;
    }

    /** A record of its own with the operands that are yet to be read. */
    RecordFields copy() {
        RecordFields copy = new RecordFields(Arrays.copyOfRange(values, cursor, size));
        copy.code = code;
        return copy;
    }

    RecordFields() {}

    private RecordFields(long[] values) {
        this.values = values;
        size = values.length;
    }

    int remaining() {
        return size - cursor;
    }

    boolean hasNext() {
        return cursor < size;
    }

    long next() {
        if (cursor == size) {
            throw new BitcodeException("a record is too short");
        }
        return values[cursor++];
    }

    int nextInt() {
        return (int) next();
    }

    /** The next operand, or 0 in a record from before it was added. */
    long optional() {
        return hasNext() ? next() : 0;
    }

    void skip(int count) {
        cursor = Math.min(size, cursor + count);
    }

    /** A number with its sign in the lowest bit. */
    long nextSigned() {
        long rotated = next();
        if ((rotated & 1) == 0) {
            return rotated >>> 1;
        }
        return rotated == 1 ? Long.MIN_VALUE : -(rotated >>> 1);
    }

    /** An integer of so many words, each written like a signed number. */
    BigInteger nextWide(int words) {
        if (words < 0 || words > remaining()) {
            throw new BitcodeException("a wide integer is cut short");
        }
        ByteBuffer highFirst = ByteBuffer.allocate(words * Long.BYTES);
        for (int word = words - 1; word >= 0; word--) {
            highFirst.putLong(word * Long.BYTES, nextSigned());
        }
        return new BigInteger(1, highFirst.array());
    }

    /** An alignment, written as one more than its logarithm; 0 for none. */
    static long alignment(long encoded) {
        if (encoded < 0 || encoded > Long.numberOfTrailingZeros(Limits.ALIGNMENT) + 1) {
            throw new BitcodeException("an alignment is too large");
        }
        return 1L << encoded >>> 1;
    }

    static int addressSpace(long number) {
        require(number >= 0 && number <= Limits.ADDRESS_SPACE, "an address space is too large");
        return (int) number;
    }

    /** The remaining operands as characters. */
    String text() {
        return text(remaining());
    }

    String text(int length) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < length; index++) {
            text.append((char) (next() & 0xFF));
        }
        return text.toString();
    }

    String zeroTerminatedText() {
        StringBuilder text = new StringBuilder();
        for (long c = next(); c != 0; c = next()) {
            text.append((char) (c & 0xFF));
        }
        return text.toString();
    }
}
