package dev.wavesmith.amdgpu.isa;

/** A fact about an opcode that holds on every GPU. */
public enum Flag {
    MAY_LOAD,
    MAY_STORE,
    /** Reads and writes memory in one step; it also {@link #MAY_LOAD} and {@link #MAY_STORE}. */
    ATOMIC,
    /** Does something that its operands do not show, so it must be neither dropped nor reordered. */
    SIDE_EFFECTS,
    /** Its side effect is only to order or await accesses to memory, so arithmetic may pass it. */
    ORDERS_MEMORY,
    /** Drops lines from a cache, which must not happen under a load of the wave. */
    AWAITS_LOADS,
    /** A GDS operation that meets those of other waves. It must be the wave's only one under way. */
    ORDERED_ACROSS_WAVES,
    /** A vector memory atomic on a single or a double, which the float mode governs. */
    FLOAT_ATOMIC,
    /** May leave its block. */
    TERMINATOR,
    /** Never reaches the next instruction. */
    NO_FALL_THROUGH,
    CALL,
    /** Sends a message, which counts in {@link WaitCounter#LGKM}. */
    MESSAGE,
    /** The first two sources can change places; see also {@link Operation#swapped()}. */
    COMMUTABLE,
    /** A subtraction or shift with its sources exchanged. The hardware may exchange them before it applies DPP to the first. */
    REVERSED,
    /** A lane's result depends on other lanes, or on which of them are active. */
    CROSS_LANE,
    /** A comparison, whose result is a lane mask or SCC. */
    COMPARE,
    /** Sets SCC to whether its result is other than zero. */
    TESTS_RESULT,
    TRANSCENDENTAL,
    /** Works on both halves of its operands, so {@link Field#OP_SEL_HI} is all ones by default. */
    PACKED,
    /** Packed arithmetic whose halves are whole registers. */
    PACKED_SINGLES,
    /** Mixed precision: {@link Field#OP_SEL_HI} says which sources are half-precision. */
    MIXED,
    /** A matrix product. The table has its widths for wave32, where there is one: see {@link OperandWidths}. */
    MATRIX,
    /** A matrix product whose first factor is sparse; the third source holds its indices. */
    SPARSE,
    /** A matrix product in which {@link Field#CBSZ} and {@link Field#BLGP} are the {@link FactorFormat}s. */
    FACTOR_FORMATS,
    /** A matrix product whose factors have full single precision. */
    SINGLE_FACTORS,
    /** Any function of three bits, given by {@link Field#TRUTH_TABLE_LOW} and {@link Field#TRUTH_TABLE_HIGH}. */
    TRUTH_TABLE,
    /** A sum of the products of packed values. */
    DOT_PRODUCT,
    /** The result must not overlap a source. */
    EARLY_CLOBBER,
    /** Reads at most one SGPR or literal, however wide the constant bus is. */
    ONE_SCALAR_SOURCE,
    /** An image instruction with a sampler. */
    SAMPLES,
    /** An image instruction that returns four texels, whatever its mask. */
    GATHERS,
    /** An LDS instruction with {@link Field#OFFSET0} and {@link Field#OFFSET1}. */
    TWO_OFFSETS,
    /** Takes {@link Field#CLAMP}; on an integer result only with {@link Feature#INTEGER_CLAMP}. */
    CLAMP,
    /** Takes {@link Field#OMOD}. */
    OMOD,
    /** Its SDWA form only picks a part of the source. */
    WHOLE_RESULT,

    // The parts of an image instruction's address, in their order.

    IMAGE_OFFSET,
    IMAGE_BIAS,
    IMAGE_COMPARE,
    IMAGE_GRADIENTS,
    IMAGE_GRADIENTS_16,
    IMAGE_COORDINATES,
    /** A mip level, a level of detail or a clamp. */
    IMAGE_LEVEL,
    IMAGE_RAY,
    IMAGE_RAY_64,

    // Implicit operands.

    READS_SCC,
    WRITES_SCC,
    READS_EXEC,
    WRITES_EXEC,
    READS_VCC,
    WRITES_VCC,
    /** LDS accesses also read M0 with {@link Feature#LDS_NEEDS_M0}: ask {@link Operation#readsImplicitly}. */
    READS_M0,
    WRITES_M0,
    READS_MODE,
    WRITES_MODE;

    @SuppressWarnings("EnumOrdinal")
    private final long bit = 1L << ordinal();

    /** This flag's place in {@link Operation#flags}. */
    public long bit() {
        return bit;
    }
}
