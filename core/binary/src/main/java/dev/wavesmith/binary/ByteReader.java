package dev.wavesmith.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A cursor over little-endian data. Reading past the end throws a {@link MalformedBinaryException}. */
public final class ByteReader {
    private final byte[] bytes;
    private final int start;
    private final int end;
    private final String subject;
    private int next;

    /** Reads all of {@code bytes}; {@code subject} names them in errors, as in "section .debug_info". */
    public ByteReader(byte[] bytes, String subject) {
        this(bytes, 0, bytes.length, subject);
    }

    private ByteReader(byte[] bytes, int start, int end, String subject) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.subject = subject;
        this.next = start;
    }

    /** Returns a reader of its own over a range of this one, whose positions count from the start of the range. */
    public ByteReader slice(long offset, long length, String subject) {
        if (offset < 0 || length < 0 || offset > size() || length > size() - offset) {
            throw new MalformedBinaryException(subject + " lies past the end of " + this.subject + ": it takes "
                    + Long.toUnsignedString(length) + " bytes at offset " + Long.toUnsignedString(offset) + " of "
                    + size());
        }
        return new ByteReader(bytes, start + (int) offset, start + (int) (offset + length), subject);
    }

    public int size() {
        return end - start;
    }

    public int position() {
        return next - start;
    }

    public int remaining() {
        return end - next;
    }

    public boolean hasRemaining() {
        return next < end;
    }

    public void seek(long position) {
        if (position < 0 || position > size()) {
            throw new MalformedBinaryException(
                    "offset 0x" + Long.toHexString(position) + " lies past the end of " + subject);
        }
        next = start + (int) position;
    }

    public void skip(long count) {
        take(count);
    }

    public int u8() {
        return bytes[take(1)] & 0xff;
    }

    public int u16() {
        return (int) unsigned(2);
    }

    public int i32() {
        return (int) unsigned(4);
    }

    public long u32() {
        return unsigned(4);
    }

    public long i64() {
        return unsigned(8);
    }

    /** Reads an integer of 0 to 8 bytes and extends it with zeros. */
    public long unsigned(int size) {
        int at = take(size);
        long value = 0;
        for (int i = size - 1; i >= 0; i--) {
            value = (value << 8) | (bytes[at + i] & 0xff);
        }
        return value;
    }

    public long uleb128() {
        return leb128(false);
    }

    public long sleb128() {
        return leb128(true);
    }

    private long leb128(boolean signed) {
        long value = 0;
        int shift = 0;
        int group;
        do {
            group = u8();
            if (shift < Long.SIZE) {
                value |= (long) (group & 0x7f) << shift;
                shift += 7;
            }
        } while (group >= 0x80);
        return signed && shift < Long.SIZE && (group & 0x40) != 0 ? value | (-1L << shift) : value;
    }

    public byte[] bytes(long count) {
        int at = take(count);
        return Arrays.copyOfRange(bytes, at, next);
    }

    /** Reads a UTF-8 string and the zero byte that ends it. */
    public String cString() {
        int first = next;
        while (u8() != 0) {}
        return new String(bytes, first, next - 1 - first, UTF_8);
    }

    /** Moves to a position and reads the string there. */
    public String cStringAt(long position) {
        seek(position);
        return cString();
    }

    private int take(long count) {
        if (count < 0 || count > remaining()) {
            throw new MalformedBinaryException(
                    subject + " is truncated at offset 0x" + Integer.toHexString(position()));
        }
        int at = next;
        next += (int) count;
        return at;
    }
}
