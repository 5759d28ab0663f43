package dev.wavesmith.amdgpu.isa;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The GPUs that Wavesmith knows, one a row: ELF machine number, encoding family, capacities and features. */
@SuppressWarnings({"ImmutableEnumChecker", "EnumOrdinal"}) // The feature set never leaves the enum.
public enum Gpu {
    GFX600(0x20, Generation.GFX6, Capacities.GFX6, FeatureSets.GFX6, Feature.FAST_FMA_F32),
    GFX601(0x21, Generation.GFX6, Capacities.GFX6, FeatureSets.GFX6),
    GFX602(0x3a, Generation.GFX6, Capacities.GFX6, FeatureSets.GFX6),
    GFX700(0x22, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7),
    GFX701(0x23, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7, Feature.FAST_FMA_F32),
    GFX702(0x24, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7, Feature.SIXTEEN_LDS_BANKS, Feature.FAST_FMA_F32),
    GFX703(0x25, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7, Feature.SIXTEEN_LDS_BANKS),
    GFX704(0x26, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7),
    GFX705(0x3b, Generation.GFX7, Capacities.GFX7, FeatureSets.GFX7, Feature.SIXTEEN_LDS_BANKS),
    GFX801(0x28, Generation.GFX8, Capacities.GFX8, FeatureSets.GFX80, Feature.XNACK, Feature.FAST_FMA_F32),
    GFX802(0x29, Generation.GFX8, Capacities.GFX802, FeatureSets.GFX80, Feature.SGPR_INIT_BUG),
    GFX803(0x2a, Generation.GFX8, Capacities.GFX8, FeatureSets.GFX80),
    GFX805(0x3c, Generation.GFX8, Capacities.GFX802, FeatureSets.GFX80, Feature.SGPR_INIT_BUG),
    GFX810(0x2b, Generation.GFX8, Capacities.GFX8, FeatureSets.GFX81),
    GFX900(0x2c, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9, Feature.MAD_MIX),
    GFX902(0x2d, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9, Feature.MAD_MIX),
    GFX904(0x2e, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9, Feature.FMA_MIX),
    GFX906(0x2f, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX906),
    GFX909(0x31, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9, Feature.MAD_MIX),
    GFX90C(0x32, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9, Feature.MAD_MIX),
    GFX908(0x30, Generation.GFX908, Capacities.GFX9, FeatureSets.GFX908),
    GFX90A(0x3f, Generation.GFX90A, Capacities.GFX90A, FeatureSets.GFX90A),
    GFX942(0x4c, Generation.GFX942, Capacities.GFX90A, FeatureSets.GFX942, Feature.FP8, Feature.HAZARD_FP8_CONVERSION),
    GFX950(
            0x4f,
            Generation.GFX950,
            Capacities.GFX950,
            FeatureSets.GFX942,
            Feature.WIDE_LOAD_TO_LDS,
            Feature.HAZARD_PACKED_SINGLES_SELECT),
    GFX1010(0x33, Generation.GFX101, Capacities.GFX101, FeatureSets.GFX101),
    GFX1011(0x34, Generation.GFX101, Capacities.GFX101, FeatureSets.GFX101, Feature.DOT_PRODUCTS),
    GFX1012(0x35, Generation.GFX101, Capacities.GFX101, FeatureSets.GFX101, Feature.DOT_PRODUCTS),
    GFX1013(0x42, Generation.GFX101, Capacities.GFX101, FeatureSets.GFX101, Feature.RAY_TRACING, Feature.MSAA_LOAD),
    GFX1030(0x36, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1031(0x37, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1032(0x38, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1033(0x39, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1034(0x3e, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1035(0x3d, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1036(0x45, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX1100(0x41, Generation.GFX11, Capacities.GFX11_LARGE, FeatureSets.GFX110, Feature.USER_SGPR_INIT_16_BUG),
    GFX1101(0x46, Generation.GFX11, Capacities.GFX11_LARGE, FeatureSets.GFX110),
    GFX1102(0x47, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX110, Feature.USER_SGPR_INIT_16_BUG),
    GFX1103(0x44, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX110),
    GFX1150(0x43, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX115),
    GFX1151(0x4a, Generation.GFX11, Capacities.GFX11_LARGE, FeatureSets.GFX115),
    GFX1152(0x55, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX115),
    GFX1153(0x58, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX115),
    GFX1200(0x48, Generation.GFX12, Capacities.GFX12, FeatureSets.GFX12),
    GFX1201(0x4e, Generation.GFX12, Capacities.GFX12, FeatureSets.GFX12),

    // A generic target has what all of its family have, and the faults that any of them has.

    GFX9_GENERIC(0x51, Generation.GFX9, Capacities.GFX9, FeatureSets.GFX9),
    GFX9_4_GENERIC(
            0x5f, Generation.GFX942, Capacities.GFX90A, FeatureSets.GFX942, Feature.HAZARD_PACKED_SINGLES_SELECT),
    GFX10_1_GENERIC(0x52, Generation.GFX101, Capacities.GFX101, FeatureSets.GFX101),
    GFX10_3_GENERIC(0x53, Generation.GFX10, Capacities.GFX103, FeatureSets.GFX103),
    GFX11_GENERIC(0x54, Generation.GFX11, Capacities.GFX11, FeatureSets.GFX11_GENERIC),
    GFX12_GENERIC(0x59, Generation.GFX12, Capacities.GFX12, FeatureSets.GFX12);

    /** The names of products, which LLVM takes for the older GPUs. */
    private static final Map<String, Gpu> OTHER_NAMES = Map.ofEntries(
            Map.entry("generic", GFX600),
            Map.entry("tahiti", GFX600),
            Map.entry("pitcairn", GFX601),
            Map.entry("verde", GFX601),
            Map.entry("hainan", GFX602),
            Map.entry("oland", GFX602),
            Map.entry("generic-hsa", GFX700),
            Map.entry("kaveri", GFX700),
            Map.entry("hawaii", GFX701),
            Map.entry("kabini", GFX703),
            Map.entry("mullins", GFX703),
            Map.entry("bonaire", GFX704),
            Map.entry("carrizo", GFX801),
            Map.entry("iceland", GFX802),
            Map.entry("tonga", GFX802),
            Map.entry("fiji", GFX803),
            Map.entry("polaris10", GFX803),
            Map.entry("polaris11", GFX803),
            Map.entry("tongapro", GFX805),
            Map.entry("stoney", GFX810));

    private final int elfMachine;
    private final Generation generation;
    private final Capacities capacities;

    private final String processorName = name().toLowerCase(Locale.ROOT).replace('_', '-');
    private final Features features;

    Gpu(int elfMachine, Generation generation, Capacities capacities, Set<Feature> family, Feature... own) {
        this.elfMachine = elfMachine;
        this.generation = generation;
        this.capacities = capacities;
        this.features = Features.of(FeatureSets.with(family, own));
    }

    /** The GPU that {@code -mcpu} calls {@code name}, or null. */
    public static @Nullable Gpu named(String name) {
        for (Gpu gpu : values()) {
            if (gpu.processorName().equals(name)) {
                return gpu;
            }
        }
        return OTHER_NAMES.get(name);
    }

    /** The GPU with this {@code EF_AMDGPU_MACH} number, or null. */
    public static @Nullable Gpu withElfMachine(int machine) {
        for (Gpu gpu : values()) {
            if (gpu.elfMachine == machine) {
                return gpu;
            }
        }
        return null;
    }

    /** The name in {@code -mcpu} and in target ids, such as {@code gfx90c}. */
    public String processorName() {
        return processorName;
    }

    /** Whether it stands for a family of GPUs, which needs a code object of version 6. */
    public boolean isGeneric() {
        return name().endsWith("_GENERIC");
    }

    /** The oldest GPU that a generic target stands for; any other is its own. */
    public Gpu firstOfFamily() {
        for (Gpu gpu : values()) {
            if (isGeneric() && gpu.generation == generation) {
                return gpu;
            }
        }
        return this;
    }

    /** The {@code EF_AMDGPU_MACH} part of a code object's flags. */
    public int elfMachine() {
        return elfMachine;
    }

    public Generation generation() {
        return generation;
    }

    public Capacities capacities() {
        return capacities;
    }

    public boolean has(Feature feature) {
        return features.has(feature);
    }

    Features features() {
        return features;
    }

    @Override
    public String toString() {
        return processorName();
    }
}
