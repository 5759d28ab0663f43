package dev.wavesmith.run.image;

/** How one channel of a texel is stored. A kernel sees it as 32 bits: an integer, or the bits of a float. */
public enum ChannelType {
    SNORM8(1, 0x10D0),
    SNORM16(2, 0x10D1),
    UNORM8(1, 0x10D2),
    UNORM16(2, 0x10D3),
    I8(1, 0x10D7),
    I16(2, 0x10D8),
    I32(4, 0x10D9),
    U8(1, 0x10DA),
    U16(2, 0x10DB),
    U32(4, 0x10DC),
    F16(2, 0x10DD),
    F32(4, 0x10DE);

    private final int size;
    private final int openClCode;

    ChannelType(int size, int openClCode) {
        this.size = size;
        this.openClCode = openClCode;
    }

    /** The bytes that a channel takes. */
    public int size() {
        return size;
    }

    /** The value of {@code get_image_channel_data_type}. */
    public int openClCode() {
        return openClCode;
    }

    /** Whether a kernel sees an integer rather than a float. */
    public boolean isInteger() {
        return switch (this) {
            case I8, I16, I32, U8, U16, U32 -> true;
            default -> false;
        };
    }

    /** The number one, as a kernel sees it. */
    public int one() {
        return isInteger() ? 1 : Float.floatToRawIntBits(1);
    }

    /** What a kernel reads for these stored bits. */
    public int decode(int stored) {
        int signed = size == 1 ? (byte) stored : size == 2 ? (short) stored : stored;
        return switch (this) {
            case U8, U16, U32, F32 -> stored;
            case I8, I16, I32 -> signed;
            case F16 -> Float.floatToRawIntBits(Float.float16ToFloat((short) stored));
            case UNORM8, UNORM16 -> Float.floatToRawIntBits(stored / (float) unsignedMaximum());
            case SNORM8, SNORM16 -> Float.floatToRawIntBits(Math.max(-1, signed / (float) signedMaximum()));
        };
    }

    /** What is stored when a kernel writes this value. Values out of range saturate. */
    public int encode(int value) {
        float number = Float.intBitsToFloat(value);
        return switch (this) {
            case I32, U32, F32 -> value;
            case I8, I16 -> Math.clamp(value, -signedMaximum() - 1, signedMaximum());
            case U8, U16 -> Math.clamp(Integer.toUnsignedLong(value), 0, unsignedMaximum());
            case F16 -> Float.floatToFloat16(number);
            case UNORM8, UNORM16 -> (int) Math.rint(Math.clamp(number, 0, 1) * unsignedMaximum());
            case SNORM8, SNORM16 -> (int) Math.rint(Math.clamp(number, -1, 1) * signedMaximum());
        };
    }

    private int unsignedMaximum() {
        return (1 << (8 * size)) - 1;
    }

    private int signedMaximum() {
        return unsignedMaximum() >> 1;
    }
}
