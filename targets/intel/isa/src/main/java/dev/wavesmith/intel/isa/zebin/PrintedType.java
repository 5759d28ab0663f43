package dev.wavesmith.intel.isa.zebin;

import java.util.Arrays;

/**
 * The tag before each argument in the runtime's buffer for {@code printf}. The buffer starts with a dword that counts
 * the bytes taken, its own too. A record is the address of a format, and for each conversion a tag, the number of lanes
 * if it is a vector, and the lanes. Short ones lie side by side, but a dword each is taken.
 */
public enum PrintedType {
    MISSING(0, 0),
    BYTE(1, 1),
    SHORT(2, 2),
    INT(3, 4),
    FLOAT(4, 4),
    STRING(5, 8),
    LONG(6, 8),
    POINTER(7, 8),
    DOUBLE(8, 8),
    BYTES(9, 1),
    SHORTS(10, 2),
    INTS(11, 4),
    LONGS(12, 8),
    FLOATS(13, 4),
    DOUBLES(14, 8);

    public static final int BUFFER_BYTES = 4 << 20;

    /** Stands in place of the first record that has no room. */
    public static final int END = -1;

    private final int tag;
    private final int bytes;

    PrintedType(int tag, int bytes) {
        this.tag = tag;
        this.bytes = bytes;
    }

    public static PrintedType of(long tag) {
        return Arrays.stream(values()).filter(type -> type.tag == tag).findAny().orElse(MISSING);
    }

    public int tag() {
        return tag;
    }

    /** Of one lane. */
    public int bytes() {
        return bytes;
    }

    public boolean isVector() {
        return tag >= BYTES.tag;
    }
}
