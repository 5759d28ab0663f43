package dev.wavesmith.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Limits;
import java.util.Arrays;

/** A growing buffer of little-endian data. */
public final class ByteWriter {
    private byte[] bytes = new byte[64];
    private int size;

    /** Rounds a value up to a multiple of a power of two. */
    public static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    public int size() {
        return size;
    }

    /** Makes room for so many more bytes, if a section may have them. */
    public void reserve(long count) {
        if (size + count > bytes.length && size + count <= Limits.STORED_BYTES.value()) {
            grow(size + count);
        }
    }

    public void u8(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    public void u16(int value) {
        integer(value, 2);
    }

    public void u32(long value) {
        int at = extend(Integer.BYTES);
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
        bytes[at + 2] = (byte) (value >> 16);
        bytes[at + 3] = (byte) (value >> 24);
    }

    public void u64(long value) {
        integer(value, 8);
    }

    /** Appends the low {@code width} bytes of a value. */
    public void integer(long value, int width) {
        patch(extend(width), value, width);
    }

    /** Overwrites {@code width} bytes that were written before. */
    public void patch(int position, long value, int width) {
        patch(bytes, position, value, width);
    }

    /** The same in any array. */
    public static void patch(byte[] bytes, int position, long value, int width) {
        for (int i = 0; i < width; i++) {
            bytes[position + i] = (byte) (value >> (8 * i));
        }
    }

    public void uleb128(long value) {
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            u8((int) rest | 0x80);
            rest >>>= 7;
        }
        u8((int) rest);
    }

    public void sleb128(long value) {
        long rest = value;
        while (rest < -0x40 || rest >= 0x40) {
            u8((int) rest | 0x80);
            rest >>= 7;
        }
        u8((int) rest & 0x7f);
    }

    public void bytes(byte[] more) {
        int at = extend(more.length);
        System.arraycopy(more, 0, bytes, at, more.length);
    }

    public void bytes(ByteWriter more) {
        bytes(more, 0, more.size);
    }

    /** Appends what another has from {@code start} up to {@code end}. */
    public void bytes(ByteWriter more, int start, int end) {
        int at = extend(end - start);
        System.arraycopy(more.bytes, start, bytes, at, end - start);
    }

    /** Appends a string in UTF-8 and a zero byte. */
    public void cString(String text) {
        bytes(text.getBytes(UTF_8));
        u8(0);
    }

    public void zeros(long count) {
        extend(count);
    }

    /** Appends zeros up to the next multiple of a power of two. */
    public void align(long alignment) {
        zeros(alignUp(size, alignment) - size);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    private int extend(long count) {
        int at = size;
        if (count > bytes.length - at) {
            grow(at + count);
        }
        size += (int) count;
        return at;
    }

    /** A few bytes of input can ask for any amount of padding, and all of it passes here. */
    private void grow(long needed) {
        long limit = Limits.STORED_BYTES.value();
        if (needed > limit) {
            throw new CompileException("the object file would take " + Limits.STORED_BYTES.exceeded("bytes"));
        }
        bytes = Arrays.copyOf(bytes, (int) Math.clamp(2L * bytes.length, needed, limit));
    }
}
