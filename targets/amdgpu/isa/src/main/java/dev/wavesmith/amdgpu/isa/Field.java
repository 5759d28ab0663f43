package dev.wavesmith.amdgpu.isa;

/** A setting of an instruction that is no operand. A flag is 0 or 1. */
public enum Field {
    /** Bytes added to a memory address, on every GPU. */
    OFFSET,
    /** A scalar access holds an offset of zero beside its register, where it could hold the register alone. */
    KEEPS_ZERO_OFFSET,
    /** The two offsets of a paired LDS access, in elements (or in 64 elements for the stride-64 forms). */
    OFFSET0,
    OFFSET1,
    /** Globally coherent. On an atomic it asks for the old value, and must be set exactly if there is a result. */
    GLC,
    SLC,
    DLC,
    /** The upper bit of the scope on the data-centre GPUs, where {@link #GLC} is the lower. */
    SC1,
    /** The temporal hint, with {@link Feature#TEMPORAL_HINTS}. On an atomic its lowest bit does the work of {@link #GLC}. */
    TH,
    /** Compute unit, shader engine, device or system: 0 to 3. */
    SCOPE,
    GDS,
    OFFEN,
    IDXEN,
    ADDR64,
    /** The load writes to LDS, and its result is {@link Off}. */
    LDS,
    TFE,
    /** A typed buffer access's format, as the GPU numbers it. */
    FORMAT(1),
    DMASK,
    /** 1D, 2D, 3D, cube, 1D array, 2D array, 2D MSAA, 2D MSAA array: 0 to 7. Needs {@link Feature#IMAGE_DIMENSION}. */
    DIM,
    UNORM,
    /** The image is an array or a cube, on GPUs without {@link #DIM}. */
    DA,
    R128,
    A16,
    LWE,
    D16,

    /** Bit i negates source i (its low half, in a packed operation). Sources count from {@link Slot#SRC0}. */
    NEG,
    /** Bit i takes the absolute value of source i. */
    ABS,
    /** Bit i negates the high half of source i. */
    NEG_HI,
    /** Bit i sign-extends the selected part of source i, in SDWA. */
    SEXT,
    CLAMP,
    /** Multiplies the result by 1, 2, 4 or 0.5: 0 to 3. */
    OMOD,
    /** Bit i picks the high half of source i, and bit 3 that of the result; in any encoding, with true 16-bit operands. */
    OP_SEL,
    /** Bit i picks the high half of source i for the high result. All ones by default, but zero for the mixed forms. */
    OP_SEL_HI,

    /** SDWA selects: bytes 0 to 3, words as 4 and 5, the whole dword as 6. */
    DST_SEL(6),
    SRC0_SEL(6),
    SRC1_SEL(6),
    /** What SDWA does with the rest of the result: pad with zeros, sign-extend or preserve, as 0 to 2. */
    DST_UNUSED,

    /** How a matrix product broadcasts its factors: the size and number of a block of the first, the pattern for the second. */
    CBSZ,
    ABID,
    BLGP,
    /** Which part of its index operand a sparse product uses. */
    INDEX_KEY,
    /** Bit i of these two makes the number of the byte that holds the scale of factor i. */
    SCALE_BYTE_LOW,
    SCALE_BYTE_HIGH,
    /** The six low bits and the two high ones of a truth table: see {@link Fields#truthTable}. */
    TRUTH_TABLE_LOW,
    TRUTH_TABLE_HIGH,

    DPP_CTRL,
    ROW_MASK(0xf),
    BANK_MASK(0xf),
    BOUND_CTRL,
    FETCH_INACTIVE,
    /** Eight 3-bit lane numbers. */
    LANE_SELECTS,

    /** The last export of its kind. */
    DONE,
    /** EXEC says which pixels are alive. */
    VALID_MASK,
    /** Each register holds two components, and stands for both among the operands. */
    COMPRESSED,
    /** The export goes to the row that M0 gives. */
    ROW,
    /** The attribute is the high half of its dword. */
    HIGH,
    /** How many exports and reads of attributes may be outstanding when an interpolation starts; 7 is any. */
    WAIT_EXP,
    /** How many VALU results may be outstanding when a read of an attribute starts; 15 is any. */
    WAIT_VDST,
    /** That read need not wait until vector memory has read its sources. */
    WAIT_VSRC;

    private final int defaultValue;

    Field() {
        this(0);
    }

    Field(int defaultValue) {
        this.defaultValue = defaultValue;
    }

    /** The value of a field that was not set. */
    public int defaultValue() {
        return defaultValue;
    }

    /** This field's place in a set of fields held in a {@code long}. */
    @SuppressWarnings("EnumOrdinal")
    public long bit() {
        return 1L << ordinal();
    }
}
