package dev.wavesmith.run.image;

/**
 * How coordinates pick texels.
 *
 * @param normalized whether coordinates run from 0 to 1 instead of counting texels
 * @param linear whether the four nearest texels are blended
 * @param border what {@link Addressing#BORDER} finds outside the image
 */
public record Sampler(boolean normalized, Addressing addressing, boolean linear, Border border) {
    private static final int OPENCL_NORMALIZED = 0x01;
    private static final int OPENCL_ADDRESSING = 0x0E;
    private static final int OPENCL_NEAREST = 0x10;
    private static final int OPENCL_LINEAR = 0x20;

    /** What lies outside the image. */
    public enum Addressing {
        /** The nearest texel of the edge. */
        EDGE(2),
        /** The border colour. OpenCL's {@code CLK_ADDRESS_NONE} also gives this, as it does on AMD's GPUs. */
        BORDER(4),
        REPEAT(6),
        MIRROR(8);

        private final int openClBits;

        Addressing(int openClBits) {
            this.openClBits = openClBits;
        }

        /** The texel that a coordinate stands for along an axis of this size; out of range for the border. */
        int texel(long coordinate, int size) {
            return switch (this) {
                case EDGE -> Math.clamp(coordinate, 0, size - 1);
                case BORDER -> Math.clamp(coordinate, -1, size);
                case REPEAT -> Math.floorMod(coordinate, size);
                case MIRROR -> {
                    int folded = Math.floorMod(coordinate, 2 * size);
                    yield folded < size ? folded : 2 * size - 1 - folded;
                }
            };
        }
    }

    /** The colour of the border, in the order of a sampler descriptor's codes. */
    public enum Border {
        TRANSPARENT_BLACK,
        OPAQUE_BLACK,
        OPAQUE_WHITE
    }

    /** With OpenCL's border. */
    public Sampler(boolean normalized, Addressing addressing, boolean linear) {
        this(normalized, addressing, linear, Border.TRANSPARENT_BLACK);
    }

    /** This sampler, for coordinates that count texels. */
    public Sampler unnormalized() {
        return new Sampler(false, addressing, linear, border);
    }

    /** The sampler that OpenCL C writes as this combination of {@code CLK_} flags. */
    public static Sampler ofOpenCl(int flags) {
        Addressing addressing = Addressing.BORDER;
        for (Addressing candidate : Addressing.values()) {
            if (candidate.openClBits == (flags & OPENCL_ADDRESSING)) {
                addressing = candidate;
            }
        }
        return new Sampler((flags & OPENCL_NORMALIZED) != 0, addressing, (flags & OPENCL_LINEAR) != 0);
    }

    /** This sampler as a combination of {@code CLK_} flags. */
    public int openClFlags() {
        return (normalized ? OPENCL_NORMALIZED : 0) | addressing.openClBits | (linear ? OPENCL_LINEAR : OPENCL_NEAREST);
    }
}
