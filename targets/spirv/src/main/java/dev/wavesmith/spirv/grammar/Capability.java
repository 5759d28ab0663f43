package dev.wavesmith.spirv.grammar;

import org.jspecify.annotations.Nullable;

/** What a module may ask of a device, each with the version or the extension that introduced it. */
public enum Capability implements Enumerant {
    Matrix(0),
    Shader(1),
    Addresses(4),
    Linkage(5),
    Kernel(6),
    Vector16(7),
    Float16Buffer(8),
    Float16(9),
    Float64(10),
    Int64(11),
    Int64Atomics(12),
    ImageBasic(13),
    ImageReadWrite(14),
    ImageMipmap(15),
    Pipes(17),
    Groups(18),
    DeviceEnqueue(19),
    LiteralSampler(20),
    Int16(22),
    GenericPointer(38),
    Int8(39),
    Sampled1D(43),
    Image1D(44),
    SampledBuffer(46),
    ImageBuffer(47),
    ImageQuery(50),
    StorageImageReadWithoutFormat(55),
    StorageImageWriteWithoutFormat(56),
    SubgroupDispatch(58, Version.V1_1),
    GroupNonUniform(61, Version.V1_3),
    GroupNonUniformVote(62, Version.V1_3),
    GroupNonUniformArithmetic(63, Version.V1_3),
    GroupNonUniformBallot(64, Version.V1_3),
    GroupNonUniformShuffle(65, Version.V1_3),
    GroupNonUniformShuffleRelative(66, Version.V1_3),
    GroupNonUniformClustered(67, Version.V1_3),
    StorageBuffer16BitAccess(4433, Version.V1_3),
    StorageBuffer8BitAccess(4448, Version.V1_5),
    DenormPreserve(4464, Version.V1_4),
    DenormFlushToZero(4465, Version.V1_4),
    SignedZeroInfNanPreserve(4466, Version.V1_4),
    RoundingModeRTE(4467, Version.V1_4),
    RoundingModeRTZ(4468, Version.V1_4),
    VulkanMemoryModel(5345, Version.V1_5),
    VulkanMemoryModelDeviceScope(5346, Version.V1_5),
    PhysicalStorageBufferAddresses(5347, Version.V1_5),
    AtomicFloat32MinMaxEXT(5612, "SPV_EXT_shader_atomic_float_min_max"),
    AtomicFloat64MinMaxEXT(5613, "SPV_EXT_shader_atomic_float_min_max"),
    AtomicFloat16MinMaxEXT(5616, "SPV_EXT_shader_atomic_float_min_max"),
    GroupNonUniformRotateKHR(6026, "SPV_KHR_subgroup_rotate"),
    AtomicFloat32AddEXT(6033, "SPV_EXT_shader_atomic_float_add"),
    AtomicFloat64AddEXT(6034, "SPV_EXT_shader_atomic_float_add"),
    AtomicFloat16AddEXT(6095, "SPV_EXT_shader_atomic_float16_add");

    private final Row row;
    private final @Nullable String extension;

    Capability(int value) {
        this(value, Version.V1_0);
    }

    Capability(int value, Version version) {
        row = new Row(value, Requirement.since(version));
        extension = null;
    }

    Capability(int value, String extension) {
        row = new Row(value, Requirement.NONE);
        this.extension = extension;
    }

    @Override
    public Row row() {
        return row;
    }

    public @Nullable String extension() {
        return extension;
    }
}
