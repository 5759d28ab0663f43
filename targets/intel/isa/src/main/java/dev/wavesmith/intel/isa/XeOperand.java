package dev.wavesmith.intel.isa;

/**
 * A region of registers, or an immediate. Channel {@code n} finds its element {@code n / width} rows and {@code n %
 * width} columns from the first.
 *
 * @param number the register; for {@link File#INDIRECT}, the word of the address register
 * @param offset the bytes from there to the first element
 * @param rowStride the elements from row to row, or {@link #ADDRESS_PER_ROW}. A destination has rows of one element.
 * @param bits the value of an immediate
 */
public record XeOperand(
        File file,
        int number,
        int offset,
        DataType type,
        int rowStride,
        int width,
        int columnStride,
        boolean negated,
        boolean absolute,
        long bits) {
    /** Each row of an indirect operand takes the next word of the address register. */
    public static final int ADDRESS_PER_ROW = -1;

    public static final XeOperand NULL = of(ArchitectureRegister.NULL, 0, DataType.UD, 1);

    public enum File {
        GENERAL,
        ARCHITECTURE,
        INDIRECT,
        IMMEDIATE,
        /** A compiler's register, which has no place yet. */
        VIRTUAL
    }

    /** Elements that lie {@code stride} apart; with 0, one that all channels share. */
    public static XeOperand of(File file, int number, int offset, DataType type, int stride) {
        return new XeOperand(file, number, offset, type, stride, 1, 0, false, false, 0);
    }

    public static XeOperand of(ArchitectureRegister register, int offset, DataType type, int stride) {
        return of(File.ARCHITECTURE, register.number(), offset, type, stride);
    }

    public static XeOperand general(int number, int offset, DataType type, int stride) {
        return of(File.GENERAL, number, offset, type, stride);
    }

    public static XeOperand immediate(DataType type, long bits) {
        long value = type.isVector() ? Integer.toUnsignedLong((int) bits) : type.extend(bits);
        return new XeOperand(File.IMMEDIATE, 0, 0, type, 0, 1, 0, false, false, value);
    }

    public boolean isImmediate() {
        return file == File.IMMEDIATE;
    }

    public boolean is(ArchitectureRegister register) {
        return file == File.ARCHITECTURE && (number & 0xf0) == register.number();
    }

    public boolean isNull() {
        return is(ArchitectureRegister.NULL);
    }

    /** Whether all channels get the same element. */
    public boolean isScalar() {
        return rowStride == 0 && columnStride == 0;
    }

    public boolean hasModifier() {
        return negated || absolute;
    }

    /** The bytes from the first element to that of a channel. */
    public int distance(int channel) {
        int elements = width == 1 ? channel * rowStride : channel / width * rowStride + channel % width * columnStride;
        return elements * type.bytes();
    }

    /** The bytes from the first element to the end of the last. */
    public int extent(int channels) {
        return distance(channels - 1) + type.bytes();
    }

    /** The bytes from the start of the register file to the first element. */
    public int address() {
        return number * XeGpu.REGISTER_BYTES + offset;
    }

    public XeOperand at(File otherFile, int otherNumber, int otherOffset) {
        return new XeOperand(
                otherFile, otherNumber, otherOffset, type, rowStride, width, columnStride, negated, absolute, bits);
    }

    public XeOperand plus(int bytes) {
        return bytes == 0 ? this : at(file, number, offset + bytes);
    }

    public XeOperand withModifiers(boolean negates, boolean takesAbsolute) {
        return new XeOperand(file, number, offset, type, rowStride, width, columnStride, negates, takesAbsolute, bits);
    }

    public XeOperand withStride(int stride) {
        return new XeOperand(file, number, offset, type, stride, 1, 0, negated, absolute, bits);
    }

    /** The low bytes of each element, as a type that is no larger. */
    public XeOperand as(DataType other) {
        if (other == type) {
            return this;
        }
        if (isImmediate()) {
            return immediate(other, bits);
        }
        int stride = rowStride * type.bytes() / other.bytes();
        return new XeOperand(file, number, offset, other, stride, 1, 0, negated, absolute, 0);
    }

    /** One of the smaller pieces of each element, counted from the low end. */
    public XeOperand part(DataType piece, int index) {
        int skipped = index * piece.bytes();
        return isImmediate()
                ? immediate(piece, bits >>> (skipped * Byte.SIZE))
                : as(piece).plus(skipped);
    }
}
