package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Version;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the consumer of a module reads.
 *
 * @param addressBits the width of pointers and of {@code size_t}
 * @param version the version to write; with null, 1.4 or as much more as the module needs
 * @param extensions those that the user has enabled
 */
public record SpirvEnvironment(
        int addressBits, @Nullable Version version, Audience audience, Set<Extension> extensions) {
    public static final SpirvEnvironment VULKAN =
            new SpirvEnvironment(Long.SIZE, Version.V1_5, Audience.VULKAN, Set.of());

    /** Who reads the module. */
    public enum Audience {
        /** Whoever expects what llc writes for OpenCL. */
        OF_LLC,
        /** The same, but with an older release of Khronos's translator. */
        OLD_TRANSLATOR,
        /** Any driver for OpenCL. It is promised nothing that the OpenCL environment leaves undefined. */
        OPENCL,
        VULKAN
    }

    public boolean has(Extension extension) {
        return extensions.contains(extension);
    }

    public boolean isVulkan() {
        return audience == Audience.VULKAN;
    }

    /** Whether to keep llc's form even where that says less than the IR does. */
    public boolean followsLlc() {
        return audience == Audience.OF_LLC || audience == Audience.OLD_TRANSLATOR;
    }

    /** Whether to avoid instructions that older releases of Khronos's translator lack. */
    public boolean translatorCompatible() {
        return audience == Audience.OLD_TRANSLATOR || audience == Audience.OPENCL;
    }
}
