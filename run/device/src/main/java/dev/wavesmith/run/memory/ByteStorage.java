package dev.wavesmith.run.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Storage of a fixed size, held in an array. */
public final class ByteStorage extends Storage {
    private final ByteBuffer bytes;
    private boolean stored;

    /** Wraps the array, which every store then changes. */
    public ByteStorage(byte[] array) {
        bytes = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** So many zero bytes. */
    public ByteStorage(int size) {
        this(new byte[size]);
    }

    /** The array itself, not a copy. */
    public byte[] array() {
        return bytes.array();
    }

    public int size() {
        return bytes.capacity();
    }

    @Override
    public boolean contains(long offset, long size) {
        return offset >= 0 && size >= 0 && size <= bytes.capacity() - offset;
    }

    @Override
    public long load(long offset, int size) {
        int index = (int) offset;
        if (size == Integer.BYTES) {
            return Integer.toUnsignedLong(bytes.getInt(index));
        }
        if (size == Long.BYTES) {
            return bytes.getLong(index);
        }
        long value = 0;
        for (int position = size - 1; position >= 0; position--) {
            value = value << 8 | Byte.toUnsignedLong(bytes.get(index + position));
        }
        return value;
    }

    @Override
    void write(long offset, int size, long value) {
        int index = (int) offset;
        if (!stored) { // Threads share the flag, and reading it is cheaper than writing it.
            stored = true;
        }
        if (size == Integer.BYTES) {
            bytes.putInt(index, (int) value);
        } else if (size == Long.BYTES) {
            bytes.putLong(index, value);
        } else {
            for (int position = 0; position < size; position++) {
                bytes.put(index + position, (byte) (value >>> (8 * position)));
            }
        }
    }

    @Override
    public boolean wasStored() {
        return stored;
    }
}
