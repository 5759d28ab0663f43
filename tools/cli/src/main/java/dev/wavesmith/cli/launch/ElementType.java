package dev.wavesmith.cli.launch;

import dev.wavesmith.run.arithmetic.FloatFormat;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of the numbers in a typed argument, such as {@code f32[]:1,2,3}. */
enum ElementType {
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    U64(8),
    F16(2),
    F32(4),
    F64(8);

    private final int size;

    ElementType(int size) {
        this.size = size;
    }

    static @Nullable ElementType named(String name) {
        for (ElementType type : values()) {
            if (type.toString().equals(name)) {
                return type;
            }
        }
        return null;
    }

    int size() {
        return size;
    }

    /** The bits of a number. An integer may be hexadecimal, and may use the signed or the unsigned range. */
    long parse(String text) {
        try {
            return name().startsWith("F") ? parseFloat(text) : parseInteger(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a number of type " + this, e);
        }
    }

    private long parseFloat(String text) {
        String number = text.replace("nan", "NaN").replace("inf", "Infinity");
        long bits = floatFormat().bitsOf(this == F32 ? Float.parseFloat(number) : Double.parseDouble(number));
        if (Double.isInfinite(floatFormat().valueOf(bits)) && !number.endsWith("Infinity")) {
            throw new IllegalArgumentException(text + " does not fit in " + this);
        }
        return bits;
    }

    private long parseInteger(String text) {
        BigInteger value =
                text.contains("0x") ? new BigInteger(text.replaceFirst("^(-?)0x", "$1"), 16) : new BigInteger(text);
        if (value.bitLength() > Byte.SIZE * size - (value.signum() < 0 ? 1 : 0)) {
            throw new IllegalArgumentException(text + " does not fit in " + this);
        }
        return value.longValue();
    }

    /** The number that these zero-extended bits stand for, in a form that {@link #parse} reads. */
    String format(long bits) {
        int unused = Long.SIZE - Byte.SIZE * size;
        return switch (this) {
            case I8, I16, I32, I64 -> Long.toString(bits << unused >> unused);
            case U8, U16, U32, U64 -> Long.toUnsignedString(bits);
            case F16, F32, F64 -> {
                double value = floatFormat().valueOf(bits);
                String text = this == F64 ? Double.toString(value) : Float.toString((float) value);
                yield text.replace("NaN", "nan").replace("Infinity", "inf");
            }
        };
    }

    private FloatFormat floatFormat() {
        return this == F16 ? FloatFormat.HALF : this == F32 ? FloatFormat.SINGLE : FloatFormat.DOUBLE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
