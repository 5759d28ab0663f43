package dev.wavesmith.intel.isa;

import java.util.List;

/** The fields of a message's descriptor, and the values that they take. */
public enum MessageDescriptor {
    RESULT_REGISTERS(20, 5),
    ADDRESS_REGISTERS(25, 4),

    // Messages to memory: UGM, SLM and TGM.
    OPERATION(0, 6),
    ADDRESS_SIZE(7, 2),
    DATA_SIZE(9, 3),
    /** An index into {@link #VECTOR_LENGTHS}. */
    VECTOR(12, 3),
    /** One channel moves a block, whose elements lie side by side in the registers. */
    TRANSPOSED(15, 1),
    /** Of an image's texel: the components that are moved. */
    COMPONENTS(12, 4),
    CACHING(16, 4),
    SURFACE(29, 2),
    FENCE_SCOPE(9, 3),
    FENCE_FLUSH(12, 3),

    // Messages to the sampler.
    BINDING(0, 8),
    SAMPLER_NUMBER(8, 4),
    SAMPLER_OPERATION(12, 5),
    /** 1 for 16 channels, 2 for 32. */
    SAMPLER_WIDTH(17, 2),
    HAS_HEADER(19, 1),

    GATEWAY_OPERATION(0, 3);

    public static final List<Integer> VECTOR_LENGTHS = List.of(1, 2, 3, 4, 8, 16, 32, 64);

    public static final int ADDRESS_32 = 2;
    public static final int ADDRESS_64 = 3;

    public static final int DATA_32 = 2;
    /** A byte in memory, a dword in the register. The next code is that of a word in memory. */
    public static final int DATA_8_IN_32 = 4;

    public static final int FLAT = 0;
    public static final int BINDLESS = 1;
    public static final int SCRATCH = 2;
    public static final int BINDING_TABLE = 3;

    /** The entry of the binding table that stands for the heap with the threads' payloads. */
    public static final int PAYLOAD_BINDING = 255;
    /** The sampler's entry for a surface that the extended descriptor names. */
    public static final int BINDLESS_BINDING = 252;

    public static final int SAMPLER_SIZE = 10;
    /** Samples the first level. */
    public static final int SAMPLER_SAMPLE = 24;
    /** Loads a texel of the first level. */
    public static final int SAMPLER_LOAD = 26;

    public static final int GATEWAY_END = 0;
    public static final int GATEWAY_BARRIER = 4;

    private final int shift;
    private final int width;

    MessageDescriptor(int shift, int width) {
        this.shift = shift;
        this.width = width;
    }

    public int of(int descriptor) {
        return descriptor >>> shift & (1 << width) - 1;
    }

    public int with(int value) {
        if (value >>> width != 0) {
            throw new IllegalArgumentException(this + " cannot hold " + value);
        }
        return value << shift;
    }

    /** How many bits, with the sign, the extended descriptor has for an offset from the address. */
    public static int offsetBits(int surface) {
        return surface == FLAT ? 20 : surface == BINDING_TABLE ? 12 : 17;
    }

    public static int offsetOf(int surface, int extended) {
        return switch (surface) {
            case FLAT -> extended >> 12;
            case BINDING_TABLE -> extended << 8 >> 20;
            default -> extended >> 19 << 4 | (extended >> 12 & 0xf);
        };
    }

    public static int bindingOf(int extended) {
        return extended >>> 24;
    }

    public static int extendedWithBinding(int binding) {
        return binding << 24;
    }

    public static int extendedWith(int surface, int offset) {
        return switch (surface) {
            case FLAT -> offset << 12;
            case BINDING_TABLE -> extendedWithBinding(PAYLOAD_BINDING) | (offset & 0xfff) << 12;
            default -> offset >> 4 << 19 | (offset & 0xf) << 12;
        };
    }
}
