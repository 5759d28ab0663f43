package dev.wavesmith.run.interpreter.machine;

import java.util.Arrays;

/** A value as the bits that it has in memory, each of which may be undefined. One is reused for many values. */
public final class ValueBytes {
    private long[] data = new long[8];
    private long[] undefined = new long[8];

    /** Makes room for so many bytes, and sets them to zero or to undefined. */
    public ValueBytes reset(long size, boolean isUndefined) {
        int words = Math.toIntExact(size / Long.BYTES + 2);
        if (words > data.length) {
            data = new long[words];
            undefined = new long[words];
        }
        Arrays.fill(data, 0, words, 0);
        Arrays.fill(undefined, 0, words, isUndefined ? -1 : 0);
        return this;
    }

    /** Reads 1 to 64 bits. */
    public long get(long position, int count) {
        return field(data, position, count);
    }

    public boolean isUndefined(long position, int count) {
        return field(undefined, position, count) != 0;
    }

    public void put(long position, int count, long value, boolean isUndefined) {
        setField(data, position, count, value);
        setField(undefined, position, count, isUndefined ? -1 : 0);
    }

    void markUndefined(long byteIndex) {
        setField(undefined, byteIndex * Byte.SIZE, Byte.SIZE, -1);
    }

    private static long field(long[] words, long position, int count) {
        int index = (int) (position / Long.SIZE);
        int shift = (int) (position % Long.SIZE);
        long value = words[index] >>> shift | (shift == 0 ? 0 : words[index + 1] << -shift);
        return value & -1L >>> -count;
    }

    private static void setField(long[] words, long position, int count, long value) {
        int index = (int) (position / Long.SIZE);
        int shift = (int) (position % Long.SIZE);
        long mask = -1L >>> -count;
        words[index] = (words[index] & ~(mask << shift)) | (value & mask) << shift;
        if (shift + count > Long.SIZE) {
            words[index + 1] = (words[index + 1] & ~(mask >>> -shift)) | (value & mask) >>> -shift;
        }
    }
}
