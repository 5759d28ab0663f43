package dev.wavesmith.amdgpu.isa;

/**
 * Something that a GPU has, or a rule that code for it must keep. {@link FeatureSets} says which GPU has which. Whether
 * it has one instruction is asked of the table, with {@link Operation#existsOn}.
 */
public enum Feature {
    // Waves and the ABI.

    /** Waves may have 32 lanes, and do unless told otherwise. */
    WAVE32,
    /** A work-group may spread over the two compute units of a work-group processor. */
    WORKGROUP_PROCESSOR,
    /** Memory instructions can be replayed after a page fault. */
    XNACK,
    /** On-chip memory can be protected by ECC; a D16 load then clears the other half of its register. */
    SRAM_ECC,
    /** All three work-item ids arrive in v0, ten bits each. */
    PACKED_WORKITEM_IDS,
    /** The hardware sets up flat scratch, so there is no scratch descriptor and no wave offset. */
    ARCHITECTED_FLAT_SCRATCH,
    /** The first dwords of the kernel arguments can arrive in user SGPRs. */
    KERNARG_PRELOAD,
    /** The work-group ids are in ttmp9 and ttmp7, in callees too. */
    WORKGROUP_IDS_IN_TRAP_REGISTERS,
    /** The scalar offset of a buffer instruction must be a register, if only {@code null}. */
    BUFFER_OFFSET_IN_REGISTER,
    /** The vector offset of a buffer access and the instruction's own are added in 32 bits before the bounds check. */
    BUFFER_OFFSET_WRAPS,
    /** FLAT_SCRATCH holds an address, not a size and an offset. */
    FLAT_SCRATCH_IS_POINTER,
    /** A flat instruction that reaches scratch memory may move more than one dword. */
    WIDE_FLAT_SCRATCH_ACCESS,
    /** FLAT_SCRATCH is no operand; {@code s_setreg_b32} writes it. */
    FLAT_SCRATCH_IN_HARDWARE_REGISTER,
    /** The LDS and scratch apertures can be read from registers, without the queue pointer. */
    APERTURE_REGISTERS,
    /** In wave32, user and system SGPRs together must number at least 16. */
    USER_SGPR_INIT_16_BUG,
    /** A pair of SGPRs lies between VCC and FLAT_SCRATCH, even where there is no XNACK_MASK to be in it. */
    ROOM_FOR_XNACK_MASK,
    /** Every wave must ask for exactly 96 SGPRs. */
    SGPR_INIT_BUG,
    /** The trap handler cannot find the queue by itself, and takes a pointer to it in s[0:1]. */
    TRAP_NEEDS_QUEUE_POINTER,
    /** A wave that runs privileged passes over {@code s_trap 2}. */
    TRAP_IGNORED_BUG,
    /** Every wave gets all SGPRs, so their number does not limit occupancy. */
    FIXED_SGPR_ALLOCATION,
    /** AGPRs follow the VGPRs in one register file, and any instruction that moves data can use them. */
    UNIFIED_VECTOR_REGISTERS,
    /** There are no IEEE and DX10 clamp modes to choose. */
    FIXED_IEEE_MODE,
    /** {@code s_getpc_b64} gives 48 bits, which have to be extended with their sign. */
    GETPC_ZERO_EXTENDS,
    /** The kernel descriptor says how much code to fetch ahead. */
    INSTRUCTION_PREFETCH_SIZE,

    /** Hull and geometry shaders run merged with the stage before them, and start with eight system SGPRs. */
    MERGED_SHADER_STAGES,

    /** Parameters go to the pixel shader through memory, so there are no exports of them, nor to no target. */
    ATTRIBUTE_RING,
    /** A pixel shader without outputs need not export. */
    OPTIONAL_PIXEL_EXPORT,
    /** LDS has 16 banks, so an interpolation takes two passes and must not overwrite its source. */
    SIXTEEN_LDS_BANKS,
    /** The export of a pixel shader is followed by a drop in priority, which has to be raised again. */
    EXPORT_PRIORITY_BUG,

    // Modes, which a target's features turn on.

    /** The stack is reached by {@code scratch_*} instructions, although the kernel has to set flat scratch up. */
    FLAT_SCRATCH_MODE,
    /** The waves of a work-group may run on different compute units. */
    THREADGROUP_SPLIT_MODE,
    /** Every memory access is waited for at once, so that a fault is reported where it arose. */
    PRECISE_MEMORY_MODE,
    /** Global memory refuses accesses that are not aligned: always on gfx6, and later if the driver says so. */
    STRICT_ALIGNMENT_MODE,
    /** There is no trap handler, so a trap can only end the wave. */
    NO_TRAP_HANDLER_MODE,

    // Operands and encodings.

    /** The {@code null} operand, which reads as zero and discards writes. */
    NULL_REGISTER,
    /** 1/(2π) is an inline constant. */
    INLINE_INV_2PI,
    /** The 64-bit vector encodings can carry a literal. */
    VOP3_LITERAL,
    /** Data-parallel primitives within rows of 16 lanes. */
    DPP,
    /** The DPP controls that cross rows: wave shifts, rotations and row broadcasts. */
    DPP_WAVE_SHIFTS,
    /** The DPP controls {@code row_share} and {@code row_xmask}, and fetching from inactive lanes. */
    DPP_ROW_SHARE,
    /** Any permutation within groups of eight lanes. */
    DPP8,
    /** DPP on the 64-bit vector encodings. */
    VOP3_DPP,
    /** The second source of such an instruction may be scalar. */
    DPP_SCALAR_SOURCE,
    /** Two vector operations in one instruction, in wave32. */
    VOPD,
    /**
     * 16-bit operands name half a VGPR. A 16-bit result leaves the other half alone, and the 32-bit encodings reach
     * only v0 to v127 with such operands.
     */
    TRUE16,
    /** Assembly names those halves, as {@code v0.l} and {@code v0.h}. */
    HALF_REGISTER_NAMES,
    /** Accumulation registers, and the matrix instructions that use them. */
    AGPRS,
    /** A matrix instruction takes its accumulator and leaves its result only in AGPRs. */
    MATRIX_SUMS_IN_AGPRS,
    /** VGPR and AGPR tuples start at even registers. */
    ALIGNED_VECTOR_TUPLES,
    /** Most 16-bit results clear the high half of their register. */
    ZEROES_HIGH_16_BITS,
    /** The sources of SDWA may be SGPRs and inline constants, and its comparisons may write any SGPRs. */
    SDWA_SCALAR_OPERANDS,
    /** A branch over exactly 63 dwords goes astray. */
    BRANCH_OFFSET_3F_BUG,
    /** {@code v_cmpx_*} writes EXEC alone. */
    CMPX_WRITES_ONLY_EXEC,
    /** The clamp bit saturates integer results. */
    INTEGER_CLAMP,

    // Arithmetic.

    /** 16-bit integer and half-precision arithmetic. */
    INSTRUCTIONS_16_BIT,
    /** Arithmetic on two 16-bit values in one register. */
    PACKED_MATH,
    /** Arithmetic on two single-precision values in a pair of registers. */
    PACKED_SINGLES,
    /** Vector add and subtract without a carry-out. */
    ADD_NO_CARRY,
    /** {@code v_add3_u32}, {@code v_lshl_add_u32}, {@code v_and_or_b32} and their kin. */
    THREE_OPERAND_INTEGER,
    /** {@code v_mad_f32} and {@code v_mac_f32}, which round twice and flush denormals. */
    MAD_MAC_F32,
    /** Single-precision fused multiply-add runs at full rate. */
    FAST_FMA_F32,
    /** {@code v_fmac_f32}. */
    FMAC_F32,
    /** {@code v_xnor_b32}. */
    VECTOR_XNOR,
    /** {@code v_mad_mix_f32} and its kin. */
    MAD_MIX,
    /** {@code v_fma_mix_f32} and its kin. */
    FMA_MIX,
    /** Dot products of packed values. */
    DOT_PRODUCTS,
    /** Conversions and matrix products of 8-bit floats, and products of reduced single precision, on gfx942. */
    FP8,
    /** The condition that {@code v_div_scale_f64} gives is wrong, and so are {@code v_fract_f64} and {@code v_frexp_*} at the edges. */
    DOUBLE_BUGS,
    /** The lanes share the factors of a matrix product, instead of each half of the wave holding a copy. */
    SPLIT_MATRIX_FACTORS,
    /** {@code s_cmp_eq_u64} and {@code s_cmp_lg_u64}. */
    SCALAR_COMPARE_64,
    /** Floating-point arithmetic on the scalar unit. */
    SCALAR_FLOAT,
    /** {@code v_min_f32} and {@code v_max_f32} flush denormals when the mode says so. */
    MIN_MAX_FLUSH_DENORMALS,
    /** {@code v_sin_f32} and {@code v_cos_f32} need an argument reduced by {@code v_fract_f32}. */
    TRIG_REDUCED_RANGE,
    /** {@code s_denorm_mode} and {@code s_round_mode}. */
    MODE_INSTRUCTIONS,
    /** {@code ds_permute_b32} and {@code ds_bpermute_b32}. */
    LDS_PERMUTE,

    // Memory.

    /** {@code flat_*} instructions. Without them, global memory is reached by buffer instructions with 64-bit addresses. */
    FLAT_INSTRUCTIONS,
    /** The offset of a flat instruction is ignored if the address is a global one. */
    FLAT_OFFSET_BUG,
    /** A scratch access with a vector address goes wrong if its offset is negative and no multiple of 4. */
    NEGATIVE_SCRATCH_OFFSET_BUG,
    /** In a work-group processor, a flat or LDS access of more than a dword must be aligned to its size. */
    LDS_MISALIGNED_BUG,
    /** The offset of an LDS access is added after the bounds check, so the address itself must not be negative. */
    LDS_OFFSET_BUG,
    /** A D16 access with a format has a register for each component. */
    UNPACKED_D16,
    /** It has two components in each register; only gfx8 has GPUs of both kinds. */
    PACKED_D16,
    /** A D16 gather takes as many registers as if it were unpacked. */
    IMAGE_D16_GATHER_BUG,
    /** So does a D16 image store. */
    IMAGE_D16_STORE_BUG,
    /** {@code image_bvh_intersect_ray}, on the GPUs of gfx101x that have it. */
    RAY_TRACING,
    /** {@code image_msaa_load}, likewise. */
    MSAA_LOAD,
    /** The offset of a scalar load in dwords may be a literal, if it does not fit eight bits. */
    SCALAR_OFFSET_LITERAL,
    /** {@code global_*} instructions. */
    GLOBAL_INSTRUCTIONS,
    /** {@code scratch_*} instructions. */
    SCRATCH_INSTRUCTIONS,
    /** A scratch access may have neither a vector nor a scalar address. */
    SCRATCH_OFFSET_ONLY,
    /** A scratch access may have both a vector and a scalar address. */
    SCRATCH_VECTOR_PLUS_SCALAR,
    /** Loads and stores of either half of a register. */
    D16_MEMORY,
    /** Scratch accesses need no alignment. */
    UNALIGNED_SCRATCH_ACCESS,
    /** LDS accesses need no alignment. */
    UNALIGNED_LDS_ACCESS,
    /** Buffer and global loads can write to LDS, at the address in M0. */
    LOAD_TO_LDS,
    /** A buffer load into LDS can move 12 or 16 bytes for each lane. */
    WIDE_LOAD_TO_LDS,
    /** A global wave synchronization that meets a context switch is repeated by the hardware. */
    GWS_REPLAY,
    /** The global data share, a memory on the chip that all waves see. */
    GDS,
    /** Two hardware registers hold a count of cycles in 64 bits. */
    WIDE_CYCLE_COUNTER,
    /** The float atomics of global memory keep single-precision denormals. */
    FLOAT_ATOMICS_KEEP_DENORMALS,
    /** All atomics work in fine-grained memory too, unless that is on another device and the scope is the system. */
    FINE_GRAINED_ATOMICS,
    /** The float atomics of global memory cannot give the old value. */
    FLOAT_ATOMICS_RETURN_NOTHING,
    /** LDS instructions check addresses against the limit in M0. */
    LDS_NEEDS_M0,
    /** Scalar loads count their offset in dwords, so it must be a multiple of 4 bytes. */
    SCALAR_OFFSET_IN_DWORDS,
    /** A scalar load may add both a register and an immediate offset. */
    SCALAR_REGISTER_PLUS_OFFSET,
    /** Image instructions state their dimension, not only whether the image is an array. */
    IMAGE_DIMENSION,
    /** A descriptor has one code for its format, not a data format and a number format. */
    UNIFIED_FORMATS,
    /** The addresses of an image instruction need not be in consecutive registers. */
    NSA,
    /** The last of an image instruction's separate addresses may be a tuple that holds all the rest. */
    PARTIAL_NSA,
    /** Image addresses are always listed apart, and only a sample has the UNORM bit, in place of one address. */
    SEPARATE_SAMPLE_FORMAT,
    /** Two cache levels below L2, with the DLC bit, {@code buffer_gl0_inv} and {@code buffer_gl1_inv}. */
    GL1_CACHE,
    /** The cache bits of vector memory are a scope and a hint, written {@code sc0}, {@code sc1} and {@code nt}. */
    SCOPE_BITS,
    /** {@link Field#TH} and {@link Field#SCOPE} take the place of the cache bits. */
    TEMPORAL_HINTS,
    /** Scalar and buffer offsets have 24 bits, and flat ones may be negative. */
    WIDE_OFFSETS,
    /** A load bypasses GL1 only with DLC set beside GLC. */
    COHERENT_LOAD_NEEDS_DLC,

    // Waits and hints.

    /** Vector stores, and atomics that return nothing, have a counter of their own. */
    STORE_COUNTER,
    /** Loads, samples, LDS and scalar memory each have a counter and a wait of their own. */
    SPLIT_WAIT_COUNTERS,
    /** Vector loads may write their registers in another order than they are counted in. */
    LOADS_WRITE_OUT_OF_ORDER,
    /** A sample that needs no filter may take the path of a load, so it is in order with neither samples nor loads. */
    POINT_SAMPLE_ACCELERATION,
    /** A vector store reads its data late, and counts as an export until then. */
    STORES_COUNT_AS_EXPORTS,
    /** {@code s_clause}. */
    CLAUSES,
    /** {@code s_delay_alu}. */
    DELAY_ALU,
    /** {@code s_barrier} may be reached with memory operations outstanding. */
    BACK_OFF_BARRIER,
    /** A kernel may give its VGPRs back by a message while its last stores finish. */
    DEALLOCATE_VGPRS,
    /** Instruction fetch runs ahead, so the code must be padded with {@code s_code_end}. */
    CODE_END_PADDING,

    // Hazards. Numbers are wait states.

    /** 5 between a VALU write of an SGPR and its use by vector memory. */
    HAZARD_VALU_SGPR_TO_VMEM,
    /** 4 between a VALU write of an SGPR and its use as a lane select. */
    HAZARD_VALU_SGPR_TO_LANE_SELECT,
    /** 4 between a VALU write of VCC and {@code v_div_fmas}. */
    HAZARD_VALU_VCC_TO_DIV_FMAS,
    /** 2 between a VALU write of a VGPR and its use by DPP, and 5 after a write of EXEC. */
    HAZARD_VALU_TO_DPP,
    /** 2 between {@code s_setreg} and the next access to that hardware register. */
    HAZARD_SETREG,
    /** 4 between a VALU write of an SGPR and its use by a scalar load, or any write of the load's descriptor. */
    HAZARD_SGPR_TO_SMEM,
    /** 1 between an interpolation and a read of one lane of its result. */
    HAZARD_INTERPOLATION_TO_LANE_READ,
    /** 1 between a write of M0 and a message or a GDS instruction. */
    HAZARD_M0_TO_MESSAGE,
    /** 1 between a write of M0 and {@code s_movrel*}, an interpolation or an LDS access that takes its address from M0. */
    HAZARD_M0_TO_MOVREL,
    /** 1 before the data of a store wider than 64 bits is overwritten. */
    HAZARD_WIDE_STORE_DATA,
    /**
     * 1 before the use of a transcendental's result, of a part of a register, or of a VGPR by a lane read; 2 between a VALU
     * write and a VALU read of an SGPR, and before the data of a wide store is overwritten; 4 between a VALU write of EXEC
     * and a lane access.
     */
    HAZARD_VALU_FORWARDING,
    /** A 64-bit shift goes wrong if its amount is in the last VGPR that the wave has. */
    HAZARD_SHIFT_64_LAST_VGPR,
    /** An ALU write of an SGPR that a VALU instruction has read must be waited for. */
    HAZARD_SGPR_READ_THEN_WRITE,
    /** A scalar load in flight corrupts VCCZ. */
    HAZARD_SMEM_CORRUPTS_VCCZ,
    /** A VALU instruction must not use a transcendental's result too soon. */
    HAZARD_TRANSCENDENTAL_USE,
    /** In wave64, VGPRs written on both sides of an EXEC change are forwarded wrongly. */
    HAZARD_PARTIAL_FORWARDING,
    /** In wave64, an SGPR that a VALU instruction read as a mask must not be rewritten and read too soon. */
    HAZARD_VALU_MASK_WRITE,
    /** A {@code v_cmpx} must not be followed at once by a {@code v_permlane}. */
    HAZARD_CMPX_TO_PERMLANE,
    /** A WMMA must not take the previous one's result as a factor. */
    HAZARD_WMMA_OVERLAP,
    /** The result of a 64-bit multiply-add must not overlap its sources. */
    HAZARD_MAD_64_FORWARDING,
    /** 3, a VALU instruction or a wait between a floating-point atomic of vector memory and {@code s_denorm_mode}. */
    HAZARD_FLOAT_ATOMIC_TO_DENORM_MODE,
    /** A scalar instruction must not overwrite an SGPR that a vector memory or LDS instruction has yet to read. */
    HAZARD_VMEM_TO_SCALAR_WRITE,
    /** A VALU instruction must not overwrite an SGPR that a scalar load has yet to read. */
    HAZARD_SMEM_TO_VALU_WRITE,
    /** A VALU instruction must not overwrite EXEC while another unit has yet to read it. */
    HAZARD_EXEC_READ_TO_VALU_WRITE,
    /** A change between LDS and vector memory instructions across a branch needs a wait for stores. */
    HAZARD_LDS_BRANCH_VMEM,
    /**
     * An image instruction with separate addresses must not be in a clause, follow {@code v_writelane_b32}, or, if it is
     * long, be followed by a buffer instruction with bit 1 or 2 in its offset.
     */
    HAZARD_NSA,
    /** A load of parameters from LDS does not wait for the instructions that still use the VGPR it writes. */
    HAZARD_LDS_DIRECT,
    /** 1 before the message that gives the VGPRs back. */
    HAZARD_DEALLOCATION,
    /** The halves of a VOPD pair must not read VGPRs of the same parity through the same source. */
    HAZARD_VOPD_SOURCE_PARITY,
    /** The first half of a VOPD pair must not overwrite a source of the second. */
    HAZARD_VOPD_OVERWRITE,
    /** A product may continue a sum without a wait only if the same kind of product left it. */
    HAZARD_MIXED_MATRIX_CHAIN,
    /** The addend of a matrix product must not be a constant. */
    HAZARD_MATRIX_CONSTANT_ADDEND,
    /** {@code v_cvt_f32_fp8} and {@code v_cvt_f32_bf8} work only in their SDWA form. */
    HAZARD_FP8_CONVERSION,
    /** The low result of packed single-precision arithmetic must not come from the high half of a later source alone. */
    HAZARD_PACKED_SINGLES_SELECT
}
