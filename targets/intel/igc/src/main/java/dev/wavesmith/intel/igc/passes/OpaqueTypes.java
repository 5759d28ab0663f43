package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.metadata.FunctionMetadata;
import dev.wavesmith.intel.igc.metadata.ResourceKind;
import dev.wavesmith.ir.Argument;
import java.util.regex.Pattern;

/** Recognizes the arguments that are images or samplers, in each of the ways that front ends have marked them. */
final class OpaqueTypes {
    private static final Pattern SAMPLER = Pattern.compile("sampler_t|spirv\\.Sampler");
    private static final Pattern IMAGE = Pattern.compile("(?:^|opencl\\.)image[123]d|spirv\\.Image\\b");

    /** SPIR-V's image types end with their access qualifier: 0 to read, 1 to write and 2 for both. */
    private static final Pattern WRITABLE =
            Pattern.compile("write|_wo_t|_rw_t|spirv\\.Image\\.\\w*_[12]\\b|spirv\\.Image\".*, [12]\\)");

    private OpaqueTypes() {}

    /** Returns how an image or a sampler would be bound, and {@code NONE} for any other argument. */
    static ResourceKind classify(Argument argument, FunctionMetadata metadata) {
        String description =
                metadata.baseType(argument) + " " + metadata.accessQualifier(argument) + " " + argument.type();
        if (SAMPLER.matcher(description).find()) {
            return ResourceKind.SAMPLER;
        }
        if (!IMAGE.matcher(description).find()) {
            return ResourceKind.NONE;
        }
        return WRITABLE.matcher(description).find() ? ResourceKind.WRITABLE : ResourceKind.READABLE;
    }
}
