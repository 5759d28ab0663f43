package dev.wavesmith.spirv.grammar;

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
    DenormPreserve(4464, Version.V1_4, Extension.SPV_KHR_float_controls),
    DenormFlushToZero(4465, Version.V1_4, Extension.SPV_KHR_float_controls),
    SignedZeroInfNanPreserve(4466, Version.V1_4, Extension.SPV_KHR_float_controls),
    RoundingModeRTE(4467, Version.V1_4, Extension.SPV_KHR_float_controls),
    RoundingModeRTZ(4468, Version.V1_4, Extension.SPV_KHR_float_controls),
    VulkanMemoryModel(5345, Version.V1_5),
    VulkanMemoryModelDeviceScope(5346, Version.V1_5),
    PhysicalStorageBufferAddresses(5347, Version.V1_5),

    // From extensions
    ShaderClockKHR(5055, Extension.SPV_KHR_shader_clock),
    Int4TypeINTEL(5112, Extension.SPV_INTEL_int4),
    Int4CooperativeMatrixINTEL(5114, Extension.SPV_INTEL_int4),
    BFloat16TypeKHR(5116, Extension.SPV_KHR_bfloat16),
    BFloat16DotProductKHR(5117, Extension.SPV_KHR_bfloat16),
    BFloat16CooperativeMatrixKHR(5118, Extension.SPV_KHR_bfloat16),
    AtomicFloat16VectorNV(5404, Extension.SPV_NV_shader_atomic_fp16_vector),
    SubgroupShuffleINTEL(5568, Extension.SPV_INTEL_subgroups),
    SubgroupBufferBlockIOINTEL(5569, Extension.SPV_INTEL_subgroups),
    SubgroupImageBlockIOINTEL(5570, Extension.SPV_INTEL_subgroups),
    SubgroupImageMediaBlockIOINTEL(5579, Extension.SPV_INTEL_media_block_io),
    RoundToInfinityINTEL(5582, Extension.SPV_INTEL_float_controls2),
    FloatingPointModeINTEL(5583, Extension.SPV_INTEL_float_controls2),
    FunctionPointersINTEL(5603, Extension.SPV_INTEL_function_pointers),
    IndirectReferencesINTEL(5604, Extension.SPV_INTEL_function_pointers),
    AsmINTEL(5606, Extension.SPV_INTEL_inline_assembly),
    AtomicFloat32MinMaxEXT(5612, Extension.SPV_EXT_shader_atomic_float_min_max),
    AtomicFloat64MinMaxEXT(5613, Extension.SPV_EXT_shader_atomic_float_min_max),
    AtomicFloat16MinMaxEXT(5616, Extension.SPV_EXT_shader_atomic_float_min_max),
    ExpectAssumeKHR(5629, Extension.SPV_KHR_expect_assume),
    VariableLengthArrayINTEL(5817, Extension.SPV_INTEL_variable_length_array),
    FunctionFloatControlINTEL(5821, Extension.SPV_INTEL_float_controls2),
    ArbitraryPrecisionIntegersALTERA(5844, Extension.SPV_ALTERA_arbitrary_precision_integers),
    KernelAttributesINTEL(5892, Extension.SPV_INTEL_kernel_attributes),
    FPGAKernelAttributesINTEL(5897, Extension.SPV_INTEL_kernel_attributes),
    MemoryAccessAliasingINTEL(5910, Extension.SPV_INTEL_memory_access_aliasing),
    ArbitraryPrecisionFixedPointALTERA(5922, Extension.SPV_ALTERA_arbitrary_precision_fixed_point),
    USMStorageClassesINTEL(5935, Extension.SPV_INTEL_usm_storage_classes),
    BlockingPipesALTERA(5945, Extension.SPV_ALTERA_blocking_pipes),
    DotProductInputAll(6016, Version.V1_6, Extension.SPV_KHR_integer_dot_product),
    DotProductInput4x8Bit(6017, Version.V1_6, Extension.SPV_KHR_integer_dot_product),
    DotProductInput4x8BitPacked(6018, Version.V1_6, Extension.SPV_KHR_integer_dot_product),
    DotProduct(6019, Version.V1_6, Extension.SPV_KHR_integer_dot_product),
    CooperativeMatrixKHR(6022, Extension.SPV_KHR_cooperative_matrix),
    BitInstructions(6025, Extension.SPV_KHR_bit_instructions),
    GroupNonUniformRotateKHR(6026, Extension.SPV_KHR_subgroup_rotate),
    FloatControls2(6029, Extension.SPV_KHR_float_controls2),
    AtomicFloat32AddEXT(6033, Extension.SPV_EXT_shader_atomic_float_add),
    AtomicFloat64AddEXT(6034, Extension.SPV_EXT_shader_atomic_float_add),
    LongCompositesINTEL(6089, Extension.SPV_INTEL_long_composites),
    OptNoneEXT(6094),
    AtomicFloat16AddEXT(6095, Extension.SPV_EXT_shader_atomic_float16_add),
    BFloat16ConversionINTEL(6115, Extension.SPV_INTEL_bfloat16_conversion),
    SplitBarrierINTEL(6141, Extension.SPV_INTEL_split_barrier),
    ArithmeticFenceEXT(6144, Extension.SPV_EXT_arithmetic_fence),
    FPMaxErrorINTEL(6169, Extension.SPV_INTEL_fp_max_error),
    GlobalVariableHostAccessINTEL(6187, Extension.SPV_INTEL_global_variable_host_access),
    GlobalVariableFPGADecorationsINTEL(6189, Extension.SPV_INTEL_global_variable_fpga_decorations),
    CooperativeMatrixCheckedInstructionsINTEL(6192, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    BFloat16ArithmeticINTEL(6226, Extension.SPV_INTEL_bfloat16_arithmetic),
    Subgroup2DBlockIOINTEL(6228, Extension.SPV_INTEL_2d_block_io),
    Subgroup2DBlockTransformINTEL(6229, Extension.SPV_INTEL_2d_block_io),
    Subgroup2DBlockTransposeINTEL(6230, Extension.SPV_INTEL_2d_block_io),
    SubgroupMatrixMultiplyAccumulateINTEL(6236, Extension.SPV_INTEL_subgroup_matrix_multiply_accumulate),
    TernaryBitwiseFunctionINTEL(6241, Extension.SPV_INTEL_ternary_bitwise_function),
    AtomicBFloat16AddINTEL(6255, Extension.SPV_INTEL_16bit_atomics),
    AtomicBFloat16MinMaxINTEL(6256, Extension.SPV_INTEL_16bit_atomics),
    PredicatedIOINTEL(6257, Extension.SPV_INTEL_predicated_io),
    GroupUniformArithmeticKHR(6400, Extension.SPV_KHR_uniform_group_instructions),
    CooperativeMatrixPrefetchINTEL(6411, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    TensorFloat32RoundingINTEL(6425, Extension.SPV_INTEL_tensor_float32_conversion),
    PackedCooperativeMatrixINTEL(6434, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    CooperativeMatrixInvocationInstructionsINTEL(6435, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    CooperativeMatrixTF32ComponentTypeINTEL(6436, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    CooperativeMatrixBFloat16ComponentTypeINTEL(6437, Extension.SPV_INTEL_joint_matrix, CooperativeMatrixKHR),
    CacheControlsINTEL(6441, Extension.SPV_INTEL_cache_controls),
    BindlessImagesINTEL(6528, Extension.SPV_INTEL_bindless_images);

    private final EnumerantRow row;

    Capability(int value) {
        this(value, Version.V1_0);
    }

    Capability(int value, Version version) {
        row = new EnumerantRow(value, Requirement.since(version));
    }

    Capability(int value, Extension extension, Capability... implied) {
        row = new EnumerantRow(value, Requirement.needs(implied).or(extension));
    }

    Capability(int value, Version version, Extension extension) {
        row = new EnumerantRow(value, Requirement.since(version).or(extension));
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
