package dev.wavesmith.intel.isa.zebin;

import java.util.Map;

/**
 * Something that the runtime writes into the data that all threads of a launch share.
 *
 * @param index the kernel's parameter that it belongs to, or the number of an inline sampler; -1 if there is neither
 * @param details the other keys of its entry, such as {@code addrspace}, in order
 */
public record PayloadArgument(Kind kind, int offset, int size, int index, Map<String, String> details) {
    public static final String ADDRESS_SPACE = "addrspace";
    /** Where in a struct a piece of it starts. */
    public static final String SOURCE_OFFSET = "source_offset";

    public static final String LOCAL_ALIGNMENT = "slm_alignment";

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
        INLINE_SAMPLER,
        /** All ones if a sampler picks the nearest texel and has a border. */
        SAMPLER_SNAP_WA,
        IMAGE_CHANNEL_DATA_TYPE,
        IMAGE_CHANNEL_ORDER,
        /** Any that Wavesmith neither writes nor emulates. */
        UNKNOWN
    }

    public String detail(String key) {
        return details.getOrDefault(key, "");
    }

    public int number(String key) {
        return YamlNode.number(details.getOrDefault(key, "0"));
    }
}
