package dev.wavesmith.run.hsa;

/**
 * The four words through which buffer instructions reach memory.
 *
 * @param stride the bytes in a record; 0 for a raw buffer
 * @param records the number of records, or of bytes in a raw buffer
 * @param addsLane whether the lane's number joins the index, as it does for scratch memory
 */
public record BufferDescriptor(long base, int stride, long records, boolean addsLane) {
    public static final int WORDS = 4;

    private static final int STRIDE_SHIFT = 16;
    private static final int STRIDE_MASK = 0x3FFF;
    private static final int SWIZZLE_ENABLE = 1 << 31;
    private static final int ADD_LANE = 1 << 23;

    /** Decodes the four words from {@code start} on. */
    public static BufferDescriptor of(int[] words, int start) {
        long base = Integer.toUnsignedLong(words[start]) | (long) (words[start + 1] & 0xFFFF) << 32;
        int stride = words[start + 1] >>> STRIDE_SHIFT & STRIDE_MASK;
        long records = Integer.toUnsignedLong(words[start + 2]);
        return new BufferDescriptor(base, stride, records, (words[start + 3] & ADD_LANE) != 0);
    }

    /** The words of the descriptor for scratch memory at this address. */
    public static int[] scratchWords(long base) {
        return new int[] {(int) base, (int) (base >>> 32) | SWIZZLE_ENABLE, -1, ADD_LANE};
    }

    /**
     * Whether an access is in range. One that is not reads zero and writes nothing. The index and offset are unsigned,
     * and the offset leaves out the scalar one, which hardware does not check.
     */
    public boolean contains(long index, long offset, int size) {
        return stride == 0 ? offset + size <= records : index < records;
    }

    public long address(long index, long offset) {
        return base + index * stride + offset;
    }
}
