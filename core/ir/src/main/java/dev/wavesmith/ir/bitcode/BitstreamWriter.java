package dev.wavesmith.ir.bitcode;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Writes the container under bitcode. Records are written plainly, but for those with a blob, which need an abbreviation. */
final class BitstreamWriter {
    /** Room for the four standard ids and the one abbreviation that a block has at most. */
    private static final int ID_WIDTH = 3;

    private static final int FIRST_ABBREVIATION = Bitstream.UNABBREVIATED + 1;

    private final Deque<Integer> lengthWords = new ArrayDeque<>();
    private final RecordFields record = new RecordFields();
    private int[] words = new int[1024];
    private int size;
    private long pending;
    private int pendingBits;

    /** Writes 0 to 32 bits. */
    void fixed(long value, int width) {
        pending |= (value & ((1L << width) - 1)) << pendingBits;
        pendingBits += width;
        if (pendingBits >= Integer.SIZE) {
            if (size == words.length) {
                words = Arrays.copyOf(words, 2 * size);
            }
            words[size++] = (int) pending;
            pending >>>= Integer.SIZE;
            pendingBits -= Integer.SIZE;
        }
    }

    /** Writes chunks whose highest bit says that another follows. */
    void variable(long value, int width) {
        long more = 1L << (width - 1);
        long rest = value;
        while (Long.compareUnsigned(rest, more) >= 0) {
            fixed(rest | more, width);
            rest >>>= width - 1;
        }
        fixed(rest, width);
    }

    void enter(int blockId) {
        fixed(Bitstream.ENTER_BLOCK, lengthWords.isEmpty() ? Bitstream.OUTERMOST_WIDTH : ID_WIDTH);
        variable(blockId, 8);
        variable(ID_WIDTH, 4);
        align();
        lengthWords.push(size);
        fixed(0, Integer.SIZE);
    }

    void leave() {
        fixed(Bitstream.END_BLOCK, ID_WIDTH);
        align();
        int lengthWord = lengthWords.pop();
        words[lengthWord] = size - lengthWord - 1;
    }

    /** Adds an operand to the next record. */
    BitstreamWriter add(long operand) {
        record.add(operand);
        return this;
    }

    BitstreamWriter add(boolean flag) {
        return add(flag ? 1 : 0);
    }

    /** Adds a number with its sign in the lowest bit. */
    BitstreamWriter addSigned(long value) {
        return add(value >= 0 ? value << 1 : -value << 1 | 1);
    }

    /** Adds an integer as so many words, each written like a signed number. */
    BitstreamWriter addWide(BigInteger value, int bits) {
        for (int shift = 0; shift < bits; shift += Long.SIZE) {
            addSigned(value.shiftRight(shift).longValue());
        }
        return this;
    }

    /** Adds an alignment as one more than its logarithm; 0 for none. */
    BitstreamWriter addAlignment(long bytes) {
        return add(Long.SIZE - Long.numberOfLeadingZeros(bytes));
    }

    BitstreamWriter addText(String text) {
        for (int index = 0; index < text.length(); index++) {
            add(text.charAt(index));
        }
        return this;
    }

    /** Writes the operands that have been added as one record. */
    void emit(int code) {
        fixed(Bitstream.UNABBREVIATED, ID_WIDTH);
        variable(code, 6);
        variable(record.remaining(), 6);
        emitOperands();
    }

    /** The same with a blob after the operands; once in a block. */
    void emit(int code, byte[] blob) {
        fixed(Bitstream.DEFINE_ABBREVIATION, ID_WIDTH);
        variable(record.remaining() + 2, 5);
        fixed(1, 1);
        variable(code, 8);
        for (int index = 0; index < record.remaining(); index++) {
            encoding(Bitstream.Encoding.VARIABLE);
            variable(6, 5);
        }
        encoding(Bitstream.Encoding.BLOB);

        fixed(FIRST_ABBREVIATION, ID_WIDTH);
        emitOperands();
        variable(blob.length, 6);
        align();
        for (byte value : blob) {
            fixed(value, Byte.SIZE);
        }
        align();
    }

    /** All that has been written, padded to whole words. */
    byte[] toBytes() {
        align();
        ByteBuffer bytes = ByteBuffer.allocate(size * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words, 0, size);
        return bytes.array();
    }

    private void emitOperands() {
        while (record.hasNext()) {
            variable(record.next(), 6);
        }
        record.clear();
    }

    private void encoding(Bitstream.Encoding encoding) {
        fixed(0, 1);
        fixed(encoding.ordinal(), 3);
    }

    private void align() {
        fixed(0, -pendingBits & (Integer.SIZE - 1));
    }
}
