package dev.wavesmith.amdgpu.isa;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** The features that families of GPUs share. A row of {@link Gpu} names one of these sets and adds its own. */
final class FeatureSets {
    private static final Set<Feature> GCN = EnumSet.of(
            Feature.GDS,
            Feature.MAD_MAC_F32,
            Feature.HAZARD_VALU_SGPR_TO_VMEM,
            Feature.HAZARD_VALU_SGPR_TO_LANE_SELECT,
            Feature.HAZARD_VALU_VCC_TO_DIV_FMAS,
            Feature.HAZARD_SETREG,
            Feature.HAZARD_M0_TO_MESSAGE,
            Feature.HAZARD_WIDE_STORE_DATA);

    private static final Set<Feature> SINCE_GFX8 = EnumSet.of(
            Feature.FLAT_INSTRUCTIONS,
            Feature.INLINE_INV_2PI,
            Feature.DPP,
            Feature.INTEGER_CLAMP,
            Feature.INSTRUCTIONS_16_BIT,
            Feature.SCALAR_COMPARE_64,
            Feature.ROOM_FOR_XNACK_MASK,
            Feature.LDS_PERMUTE);

    private static final Set<Feature> SINCE_GFX9 = with(
            SINCE_GFX8,
            Feature.SDWA_SCALAR_OPERANDS,
            Feature.BUFFER_OFFSET_WRAPS,
            Feature.FLAT_SCRATCH_IS_POINTER,
            Feature.WIDE_FLAT_SCRATCH_ACCESS,
            Feature.APERTURE_REGISTERS,
            Feature.PACKED_MATH,
            Feature.ADD_NO_CARRY,
            Feature.THREE_OPERAND_INTEGER,
            Feature.FAST_FMA_F32,
            Feature.MIN_MAX_FLUSH_DENORMALS,
            Feature.GWS_REPLAY,
            Feature.MERGED_SHADER_STAGES,
            Feature.GLOBAL_INSTRUCTIONS,
            Feature.SCRATCH_INSTRUCTIONS,
            Feature.D16_MEMORY,
            Feature.UNALIGNED_SCRATCH_ACCESS,
            Feature.UNALIGNED_LDS_ACCESS,
            Feature.SCALAR_REGISTER_PLUS_OFFSET);

    private static final Set<Feature> RDNA = with(
            SINCE_GFX9,
            Feature.WAVE32,
            Feature.OPTIONAL_PIXEL_EXPORT,
            Feature.WORKGROUP_PROCESSOR,
            Feature.GDS,
            Feature.FLAT_SCRATCH_IN_HARDWARE_REGISTER,
            Feature.FIXED_SGPR_ALLOCATION,
            Feature.NULL_REGISTER,
            Feature.VOP3_LITERAL,
            Feature.DPP_ROW_SHARE,
            Feature.DPP8,
            Feature.CMPX_WRITES_ONLY_EXEC,
            Feature.FMAC_F32,
            Feature.VECTOR_XNOR,
            Feature.FMA_MIX,
            Feature.DOT_PRODUCTS,
            Feature.MODE_INSTRUCTIONS,
            Feature.SCRATCH_OFFSET_ONLY,
            Feature.IMAGE_DIMENSION,
            Feature.UNIFIED_FORMATS,
            Feature.NSA,
            Feature.GL1_CACHE,
            Feature.STORE_COUNTER,
            Feature.CLAUSES,
            Feature.BACK_OFF_BARRIER,
            Feature.CODE_END_PADDING);

    private static final Set<Feature> BEFORE_GFX8 = with(
            GCN,
            Feature.TRIG_REDUCED_RANGE,
            Feature.LDS_NEEDS_M0,
            Feature.TRAP_NEEDS_QUEUE_POINTER,
            Feature.SCALAR_OFFSET_IN_DWORDS,
            Feature.HAZARD_SMEM_CORRUPTS_VCCZ);

    static final Set<Feature> GFX6 = with(
            without(BEFORE_GFX8, Feature.HAZARD_WIDE_STORE_DATA),
            Feature.LDS_OFFSET_BUG,
            Feature.DOUBLE_BUGS,
            Feature.STORES_COUNT_AS_EXPORTS,
            Feature.STRICT_ALIGNMENT_MODE,
            Feature.HAZARD_SGPR_TO_SMEM,
            Feature.HAZARD_INTERPOLATION_TO_LANE_READ);

    static final Set<Feature> GFX7 = with(BEFORE_GFX8, Feature.FLAT_INSTRUCTIONS, Feature.SCALAR_OFFSET_LITERAL);

    private static final Set<Feature> GFX8 = with(
            union(GCN, SINCE_GFX8),
            Feature.TRIG_REDUCED_RANGE,
            Feature.LDS_NEEDS_M0,
            Feature.TRAP_NEEDS_QUEUE_POINTER,
            Feature.LOAD_TO_LDS,
            Feature.DPP_WAVE_SHIFTS,
            Feature.ZEROES_HIGH_16_BITS,
            Feature.HAZARD_VALU_TO_DPP);

    static final Set<Feature> GFX80 = with(GFX8, Feature.UNPACKED_D16);

    static final Set<Feature> GFX81 = with(
            GFX8,
            Feature.XNACK,
            Feature.PACKED_D16,
            Feature.IMAGE_D16_GATHER_BUG,
            Feature.IMAGE_D16_STORE_BUG,
            Feature.SIXTEEN_LDS_BANKS);

    static final Set<Feature> GFX9 = with(
            union(GCN, SINCE_GFX9),
            Feature.XNACK,
            Feature.LOAD_TO_LDS,
            Feature.DPP_WAVE_SHIFTS,
            Feature.ZEROES_HIGH_16_BITS,
            Feature.HAZARD_VALU_TO_DPP,
            Feature.IMAGE_D16_GATHER_BUG,
            Feature.HAZARD_M0_TO_MOVREL);

    static final Set<Feature> GFX906 =
            with(GFX9, Feature.SRAM_ECC, Feature.FMA_MIX, Feature.FMAC_F32, Feature.VECTOR_XNOR, Feature.DOT_PRODUCTS);

    static final Set<Feature> GFX103 = with(
            RDNA, Feature.LOAD_TO_LDS, Feature.COHERENT_LOAD_NEEDS_DLC, Feature.HAZARD_FLOAT_ATOMIC_TO_DENORM_MODE);

    static final Set<Feature> GFX101 = with(
            without(GFX103, Feature.DOT_PRODUCTS, Feature.SCRATCH_OFFSET_ONLY),
            Feature.XNACK,
            Feature.MAD_MAC_F32,
            Feature.BRANCH_OFFSET_3F_BUG,
            Feature.FLAT_OFFSET_BUG,
            Feature.NEGATIVE_SCRATCH_OFFSET_BUG,
            Feature.LDS_MISALIGNED_BUG,
            Feature.HAZARD_CMPX_TO_PERMLANE,
            Feature.HAZARD_VMEM_TO_SCALAR_WRITE,
            Feature.HAZARD_SMEM_TO_VALU_WRITE,
            Feature.HAZARD_EXEC_READ_TO_VALU_WRITE,
            Feature.HAZARD_LDS_BRANCH_VMEM,
            Feature.HAZARD_NSA);

    private static final Set<Feature> GFX11 = with(
            RDNA,
            Feature.PACKED_WORKITEM_IDS,
            Feature.ARCHITECTED_FLAT_SCRATCH,
            Feature.INSTRUCTION_PREFETCH_SIZE,
            Feature.VOP3_DPP,
            Feature.ATTRIBUTE_RING,
            Feature.FLOAT_ATOMICS_KEEP_DENORMALS,
            Feature.VOPD,
            Feature.TRUE16,
            Feature.HALF_REGISTER_NAMES,
            Feature.SCRATCH_VECTOR_PLUS_SCALAR,
            Feature.PARTIAL_NSA,
            Feature.DELAY_ALU,
            Feature.DEALLOCATE_VGPRS,
            Feature.HAZARD_PARTIAL_FORWARDING,
            Feature.HAZARD_VALU_MASK_WRITE,
            Feature.HAZARD_CMPX_TO_PERMLANE,
            Feature.HAZARD_WMMA_OVERLAP,
            Feature.HAZARD_LDS_DIRECT,
            Feature.HAZARD_DEALLOCATION,
            Feature.HAZARD_VOPD_SOURCE_PARITY);

    static final Set<Feature> GFX110 =
            with(GFX11, Feature.HAZARD_TRANSCENDENTAL_USE, Feature.HAZARD_MAD_64_FORWARDING, Feature.TRAP_IGNORED_BUG);

    static final Set<Feature> GFX115 = with(
            GFX11,
            Feature.SCALAR_FLOAT,
            Feature.DPP_SCALAR_SOURCE,
            Feature.EXPORT_PRIORITY_BUG,
            Feature.POINT_SAMPLE_ACCELERATION);

    static final Set<Feature> GFX11_GENERIC =
            with(GFX110, Feature.USER_SGPR_INIT_16_BUG, Feature.EXPORT_PRIORITY_BUG, Feature.POINT_SAMPLE_ACCELERATION);

    static final Set<Feature> GFX908 = with(
            GFX906,
            Feature.AGPRS,
            Feature.MATRIX_SUMS_IN_AGPRS,
            Feature.FLOAT_ATOMICS_RETURN_NOTHING,
            Feature.HAZARD_MATRIX_CONSTANT_ADDEND);

    static final Set<Feature> GFX90A = with(
            without(
                    GFX908,
                    Feature.GDS,
                    Feature.IMAGE_D16_GATHER_BUG,
                    Feature.HAZARD_MATRIX_CONSTANT_ADDEND,
                    Feature.MATRIX_SUMS_IN_AGPRS,
                    Feature.FLOAT_ATOMICS_RETURN_NOTHING),
            Feature.UNIFIED_VECTOR_REGISTERS,
            Feature.PACKED_SINGLES,
            Feature.BACK_OFF_BARRIER,
            Feature.HAZARD_SHIFT_64_LAST_VGPR,
            Feature.ALIGNED_VECTOR_TUPLES,
            Feature.KERNARG_PRELOAD,
            Feature.PACKED_WORKITEM_IDS);

    static final Set<Feature> GFX942 = with(
            without(GFX90A, Feature.HAZARD_SHIFT_64_LAST_VGPR, Feature.MAD_MAC_F32),
            Feature.SCOPE_BITS,
            Feature.FLOAT_ATOMICS_KEEP_DENORMALS,
            Feature.FINE_GRAINED_ATOMICS,
            Feature.HAZARD_VALU_FORWARDING,
            Feature.HAZARD_MIXED_MATRIX_CHAIN,
            Feature.ARCHITECTED_FLAT_SCRATCH,
            Feature.SCRATCH_OFFSET_ONLY,
            Feature.SCRATCH_VECTOR_PLUS_SCALAR);

    static final Set<Feature> GFX12 = with(
            without(
                    GFX115,
                    Feature.EXPORT_PRIORITY_BUG,
                    Feature.GDS,
                    Feature.HALF_REGISTER_NAMES,
                    Feature.GL1_CACHE,
                    Feature.POINT_SAMPLE_ACCELERATION,
                    Feature.HAZARD_VOPD_SOURCE_PARITY,
                    Feature.HAZARD_PARTIAL_FORWARDING,
                    Feature.HAZARD_VALU_MASK_WRITE),
            Feature.FIXED_IEEE_MODE,
            Feature.WIDE_CYCLE_COUNTER,
            Feature.FINE_GRAINED_ATOMICS,
            Feature.GETPC_ZERO_EXTENDS,
            Feature.SPLIT_WAIT_COUNTERS,
            Feature.LOADS_WRITE_OUT_OF_ORDER,
            Feature.HAZARD_SGPR_READ_THEN_WRITE,
            Feature.HAZARD_VOPD_OVERWRITE,
            Feature.SPLIT_MATRIX_FACTORS,
            Feature.TEMPORAL_HINTS,
            Feature.SEPARATE_SAMPLE_FORMAT,
            Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS,
            Feature.BUFFER_OFFSET_IN_REGISTER,
            Feature.WIDE_OFFSETS);

    private FeatureSets() {}

    static Set<Feature> with(Set<Feature> base, Feature... more) {
        Set<Feature> all = EnumSet.copyOf(base);
        Collections.addAll(all, more);
        return all;
    }

    private static Set<Feature> without(Set<Feature> base, Feature... lacking) {
        Set<Feature> rest = EnumSet.copyOf(base);
        rest.removeAll(Set.of(lacking));
        return rest;
    }

    private static Set<Feature> union(Set<Feature> first, Set<Feature> second) {
        Set<Feature> all = EnumSet.copyOf(first);
        all.addAll(second);
        return all;
    }
}
