package dev.wavesmith.ir.bitcode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A cursor over little-endian bits. */
final class BitCursor {
    private static final int WORD = 32;

    private final ByteBuffer bytes;
    private final long end;
    private long position;

    BitCursor(byte[] data, int offset, int length) {
        // The padding lets every read take eight bytes at once.
        bytes = ByteBuffer.wrap(Arrays.copyOfRange(data, offset, offset + length + Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        end = (long) length * Byte.SIZE;
    }

    long position() {
        return position;
    }

    long remaining() {
        return end - position;
    }

    void seek(long bit) {
        if (bit < 0 || bit > end) {
            throw new BitcodeException("the file is cut short");
        }
        position = bit;
    }

    /** Reads 0 to 32 bits. */
    long fixed(int width) {
        long start = position;
        seek(start + width);
        return bytes.getLong((int) (start >>> 3)) >>> (start & 7) & ((1L << width) - 1);
    }

    /** Reads chunks whose highest bit says that another follows. */
    long variable(int width) {
        long more = 1L << (width - 1);
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += width - 1) {
            long chunk = fixed(width);
            value |= (chunk & ~more) << shift;
            if ((chunk & more) == 0) {
                return value;
            }
        }
        throw new BitcodeException("a number has more than 64 bits");
    }

    /** A count of things that each take at least a bit. */
    int count(int width) {
        long count = variable(width);
        if (count < 0 || count > Math.min(remaining(), Integer.MAX_VALUE)) {
            throw new BitcodeException("the file is cut short");
        }
        return (int) count;
    }

    void align() {
        seek((position + WORD - 1) & -WORD);
    }

    byte[] alignedBytes(int count) {
        align();
        int start = (int) (position >>> 3);
        seek(position + (long) count * Byte.SIZE);
        align();
        return Arrays.copyOfRange(bytes.array(), start, start + count);
    }
}
