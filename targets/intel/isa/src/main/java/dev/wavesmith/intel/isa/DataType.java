package dev.wavesmith.intel.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of an operand's elements. */
public enum DataType {
    UB(0, 1),
    UW(1, 2),
    UD(2, 4),
    UQ(3, 8),
    B(4, 1),
    W(5, 2),
    D(6, 4),
    Q(7, 8),
    HF(9, 2),
    F(10, 4),
    DF(11, 8),
    BF(13, 2),
    /** An immediate of eight unsigned nibbles, read as words. */
    UV(0, 2),
    /** An immediate of eight signed nibbles, read as words. */
    V(4, 2),
    /** An immediate of four floats of eight bits. */
    VF(8, 4);

    private static final int FLOAT_BIT = 8;
    private static final int SIGNED_BIT = 4;
    private static final List<DataType> ALL = List.of(values());

    private final int code;
    private final int bytes;

    DataType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }

    /** There are no immediate bytes: their codes stand for vectors. */
    public static @Nullable DataType of(int code, boolean isImmediate) {
        for (DataType type : ALL) {
            if (type.code == code && (isImmediate ? type.bytes > 1 : !type.isVector())) {
                return type;
            }
        }
        return null;
    }

    public static DataType integer(int bytes, boolean signed) {
        return ALL.get(Integer.numberOfTrailingZeros(bytes) + (signed ? SIGNED_BIT : 0));
    }

    public int code() {
        return code;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isFloat() {
        return (code & FLOAT_BIT) != 0;
    }

    public boolean isSigned() {
        return !isFloat() && (code & SIGNED_BIT) != 0;
    }

    public boolean isVector() {
        return this == UV || this == V || this == VF;
    }

    /** The low bits of an integer of this type, extended to 64. */
    public long extend(long bits) {
        int unused = Long.SIZE - bytes * Byte.SIZE;
        return isSigned() ? bits << unused >> unused : bits << unused >>> unused;
    }
}
