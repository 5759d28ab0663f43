package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * An entry of {@code inlineSamplersMD}: a sampler that the source gives as a constant.
 *
 * @param value the constant
 * @param index its place among the kernel's samplers
 */
public record InlineSampler(int value, int index, Addressing addressing, boolean normalized, boolean linear) {
    /** What the runtime passes for a sampler with normalized coordinates. */
    private static final int NORMALIZED = 8;

    private static final int SPIR_NORMALIZED = 0x1;
    private static final int SPIR_ADDRESSING = 0xe;
    private static final int SPIR_LINEAR = 0x20;
    private static final int INTEL_ADDRESSING = 0x7;
    private static final int INTEL_LINEAR = 0x10;

    /** OpenCL's addressing modes. The ordinal is Intel's code for one, in metadata and in its own triples' samplers. */
    public enum Addressing {
        NONE(0, 2),
        CLAMP(4, 3),
        CLAMP_TO_EDGE(2, 2),
        REPEAT(6, 0),
        MIRRORED_REPEAT(8, 1);

        private final int spirCode;
        private final int hardwareCode;

        Addressing(int spirCode, int hardwareCode) {
            this.spirCode = spirCode;
            this.hardwareCode = hardwareCode;
        }

        private static Addressing of(int code, boolean spir) {
            for (Addressing mode : values()) {
                if (code == (spir ? mode.spirCode : mode.ordinal())) {
                    return mode;
                }
            }
            return NONE;
        }
    }

    /** Takes a constant apart. Its bits are SPIR's, except under the triples of Intel's own front end. */
    public static InlineSampler decode(int value, int index, Triple triple) {
        boolean spir = !triple.text().startsWith("igil") && !triple.text().startsWith("gpu_64");
        return new InlineSampler(
                value,
                index,
                Addressing.of(value & (spir ? SPIR_ADDRESSING : INTEL_ADDRESSING), spir),
                (value & (spir ? SPIR_NORMALIZED : NORMALIZED)) != 0,
                (value & (spir ? SPIR_LINEAR : INTEL_LINEAR)) != 0);
    }

    /** Returns what the runtime would pass for one of a sampler's properties. */
    public int property(ImplicitKind kind) {
        return switch (kind) {
            case SAMPLER_ADDRESS -> addressing.ordinal();
            case SAMPLER_NORMALIZED -> normalized ? NORMALIZED : 0;
            case SAMPLER_SNAP -> needsSnapping() ? -1 : 0;
            default -> throw new IllegalArgumentException(kind + " is no property of a sampler");
        };
    }

    /** Tells whether coordinates must be snapped to texels in software, as the hardware misses the border. */
    private boolean needsSnapping() {
        return addressing == Addressing.CLAMP && !linear && !normalized;
    }

    static InlineSampler read(MetadataField field) {
        return new InlineSampler(
                field.get("m_Value").integer(0),
                field.get("index").integer(0),
                Addressing.of(field.get("addressMode").integer(0), false),
                field.get("NormalizedCoords").isTrue(),
                field.get("MagFilterType").isTrue());
    }

    List<MetadataField> write(Constants constants) {
        List<MetadataField> fields = new ArrayList<>();
        fields.add(MetadataField.of("m_Value", constants.i32(value)));
        fields.add(MetadataField.of("addressMode", constants.i32(addressing.ordinal())));
        fields.add(MetadataField.of("index", constants.i32(index)));
        for (String axis : List.of("X", "Y", "Z")) {
            fields.add(MetadataField.of("TC" + axis + "AddressMode", constants.i32(addressing.hardwareCode)));
        }
        fields.add(MetadataField.of("MagFilterType", constants.i32(linear ? 1 : 0)));
        fields.add(MetadataField.of("MinFilterType", constants.i32(linear ? 1 : 0)));
        fields.add(MetadataField.of("MipFilterType", constants.i32(0)));
        fields.add(MetadataField.of("CompareFunc", constants.i32(0)));
        fields.add(MetadataField.of("NormalizedCoords", constants.i32(normalized ? NORMALIZED : 0)));
        for (String channel : List.of("R", "G", "B", "A")) {
            fields.add(MetadataField.of("BorderColor" + channel, constants.zero(Type.FLOAT)));
        }
        return fields;
    }
}
