package dev.wavesmith.intel.isa.zebin;

import java.util.Locale;

/**
 * Something that the runtime hands to all threads of a launch, mostly in the data that they share.
 *
 * @param size zero for an image or a sampler that has its place in a table instead
 * @param index the kernel's parameter that it belongs to, or the number of an inline sampler; -1 if there is neither
 */
public record PayloadArgument(Kind kind, int offset, int size, int index, Detail detail) {
    /** The file has these names in lower case. */
    public enum Kind {
        ARG_BYVALUE,
        ARG_BYPOINTER,
        GLOBAL_ID_OFFSET,
        GLOBAL_SIZE,
        GROUP_COUNT,
        /** Of this work-group, which may be one of the last and smaller. */
        LOCAL_SIZE,
        ENQUEUED_LOCAL_SIZE,
        WORK_DIMENSIONS,
        CONST_BASE,
        GLOBAL_BASE,
        PRIVATE_BASE_STATELESS,
        PRINTF_BUFFER,
        INLINE_SAMPLER,
        /** All ones if a sampler picks the nearest texel and has a border. */
        SAMPLER_SNAP_WA,
        IMAGE_WIDTH,
        IMAGE_HEIGHT,
        IMAGE_DEPTH,
        IMAGE_ARRAY_SIZE,
        IMAGE_CHANNEL_DATA_TYPE,
        IMAGE_CHANNEL_ORDER,
        /** Any that Wavesmith neither writes nor emulates. */
        UNKNOWN
    }

    /** What a kernel may do with an image. */
    public enum Access {
        READ_ONLY,
        WRITE_ONLY,
        READ_WRITE;

        /** As OpenCL C spells it. */
        public String qualifier() {
            return name().toLowerCase(Locale.ROOT);
        }

        String word() {
            return qualifier().replace("_", "");
        }
    }

    /** What there is to say of a parameter besides its place. */
    public sealed interface Detail {
        Detail NONE = new Bytes(0);
    }

    /** A value, or the piece of a struct from this offset on. */
    public record Bytes(int start) implements Detail {}

    public record GlobalPointer(boolean isConstant) implements Detail {}

    public record LocalPointer(int alignment) implements Detail {}

    /**
     * An image.
     *
     * @param type the file's word, such as {@code image_2d}
     * @param binding its entry in the binding table; -1 if it is bindless
     */
    public record ImageHandle(String type, Access access, int binding) implements Detail {}

    /** A sampler, with its entry in the table of samplers. */
    public record SamplerHandle(int number) implements Detail {}

    /** The file's word for a kind that is {@link Kind#UNKNOWN}. */
    public record Foreign(String kind) implements Detail {}
}
