package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Version;
import org.jspecify.annotations.Nullable;

/**
 * What the consumer of a module reads.
 *
 * @param addressBits the width of pointers and of {@code size_t}
 * @param version the version to write; with null, 1.4 or as much more as the module needs
 * @param translatorCompatible whether to avoid instructions that older releases of Khronos's translator lack
 * @param isVulkan whether the module holds compute shaders for Vulkan, and not kernels for OpenCL
 */
public record Environment(int addressBits, @Nullable Version version, boolean translatorCompatible, boolean isVulkan) {
    public static final Environment VULKAN = new Environment(Long.SIZE, Version.V1_5, false, true);
}
