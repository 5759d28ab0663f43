package dev.wavesmith.builtins;

/**
 * The table of OpenCL C builtins. A row is an operation; its constant is the source name in capitals, less the parts
 * that {@link Overload} holds: {@code native_sin} is {@link #SIN}, {@code convert_int4_sat} is {@link #CONVERT}.
 */
public enum Builtin {
    // Work-item functions
    GET_GLOBAL_ID(Family.WORK_ITEM, 1),
    GET_GLOBAL_SIZE(Family.WORK_ITEM, 1),
    GET_GLOBAL_OFFSET(Family.WORK_ITEM, 1),
    GET_LOCAL_ID(Family.WORK_ITEM, 1),
    GET_LOCAL_SIZE(Family.WORK_ITEM, 1),
    GET_ENQUEUED_LOCAL_SIZE(Family.WORK_ITEM, 1),
    GET_GROUP_ID(Family.WORK_ITEM, 1),
    GET_NUM_GROUPS(Family.WORK_ITEM, 1),
    GET_WORK_DIM(Family.WORK_ITEM, 0),
    GET_GLOBAL_LINEAR_ID(Family.WORK_ITEM, 0),
    GET_LOCAL_LINEAR_ID(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_SIZE(Family.WORK_ITEM, 0),
    GET_MAX_SUB_GROUP_SIZE(Family.WORK_ITEM, 0),
    GET_NUM_SUB_GROUPS(Family.WORK_ITEM, 0),
    GET_ENQUEUED_NUM_SUB_GROUPS(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_ID(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_LOCAL_ID(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_EQ_MASK(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_GE_MASK(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_GT_MASK(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_LE_MASK(Family.WORK_ITEM, 0),
    GET_SUB_GROUP_LT_MASK(Family.WORK_ITEM, 0),

    // Maths
    ACOS(Family.MATH, 1),
    ACOSH(Family.MATH, 1),
    ACOSPI(Family.MATH, 1),
    ASIN(Family.MATH, 1),
    ASINH(Family.MATH, 1),
    ASINPI(Family.MATH, 1),
    ATAN(Family.MATH, 1),
    ATANH(Family.MATH, 1),
    ATANPI(Family.MATH, 1),
    CBRT(Family.MATH, 1),
    CEIL(Family.MATH, 1),
    COS(Family.MATH, 1),
    COSH(Family.MATH, 1),
    COSPI(Family.MATH, 1),
    ERF(Family.MATH, 1),
    ERFC(Family.MATH, 1),
    EXP(Family.MATH, 1),
    EXP2(Family.MATH, 1),
    EXP10(Family.MATH, 1),
    EXPM1(Family.MATH, 1),
    FABS(Family.MATH, 1),
    FLOOR(Family.MATH, 1),
    ILOGB(Family.MATH, 1),
    LGAMMA(Family.MATH, 1),
    LOG(Family.MATH, 1),
    LOG2(Family.MATH, 1),
    LOG10(Family.MATH, 1),
    LOG1P(Family.MATH, 1),
    LOGB(Family.MATH, 1),
    NAN(Family.MATH, 1),
    RECIP(Family.MATH, 1),
    RINT(Family.MATH, 1),
    ROUND(Family.MATH, 1),
    RSQRT(Family.MATH, 1),
    SIN(Family.MATH, 1),
    SINH(Family.MATH, 1),
    SINPI(Family.MATH, 1),
    SQRT(Family.MATH, 1),
    TAN(Family.MATH, 1),
    TANH(Family.MATH, 1),
    TANPI(Family.MATH, 1),
    TGAMMA(Family.MATH, 1),
    TRUNC(Family.MATH, 1),
    ATAN2(Family.MATH, 2),
    ATAN2PI(Family.MATH, 2),
    COPYSIGN(Family.MATH, 2),
    DIVIDE(Family.MATH, 2),
    FDIM(Family.MATH, 2),
    FMAX(Family.MATH, 2),
    FMIN(Family.MATH, 2),
    FMOD(Family.MATH, 2),
    HYPOT(Family.MATH, 2),
    LDEXP(Family.MATH, 2),
    MAXMAG(Family.MATH, 2),
    MINMAG(Family.MATH, 2),
    NEXTAFTER(Family.MATH, 2),
    POW(Family.MATH, 2),
    POWN(Family.MATH, 2),
    POWR(Family.MATH, 2),
    REMAINDER(Family.MATH, 2),
    ROOTN(Family.MATH, 2),
    FMA(Family.MATH, 3),
    MAD(Family.MATH, 3),

    // Maths with a second result, stored through the last argument
    FRACT(Family.MATH_WITH_POINTER, 2),
    FREXP(Family.MATH_WITH_POINTER, 2),
    LGAMMA_R(Family.MATH_WITH_POINTER, 2),
    MODF(Family.MATH_WITH_POINTER, 2),
    SINCOS(Family.MATH_WITH_POINTER, 2),
    REMQUO(Family.MATH_WITH_POINTER, 3),

    // Integer functions
    ABS(Family.INTEGER, 1),
    CLZ(Family.INTEGER, 1),
    CTZ(Family.INTEGER, 1),
    POPCOUNT(Family.INTEGER, 1),
    ABS_DIFF(Family.INTEGER, 2),
    ADD_SAT(Family.INTEGER, 2),
    HADD(Family.INTEGER, 2),
    MUL24(Family.INTEGER, 2),
    MUL_HI(Family.INTEGER, 2),
    RHADD(Family.INTEGER, 2),
    ROTATE(Family.INTEGER, 2),
    SUB_SAT(Family.INTEGER, 2),
    UPSAMPLE(Family.INTEGER, 2),
    MAD24(Family.INTEGER, 3),
    MAD_HI(Family.INTEGER, 3),
    MAD_SAT(Family.INTEGER, 3),

    // Common functions; the first three also take integers
    CLAMP(Family.COMMON, 3),
    MAX(Family.COMMON, 2),
    MIN(Family.COMMON, 2),
    DEGREES(Family.COMMON, 1),
    MIX(Family.COMMON, 3),
    RADIANS(Family.COMMON, 1),
    SIGN(Family.COMMON, 1),
    SMOOTHSTEP(Family.COMMON, 3),
    STEP(Family.COMMON, 2),

    // Geometric functions
    CROSS(Family.GEOMETRIC, 2),
    DISTANCE(Family.GEOMETRIC, 2),
    DOT(Family.GEOMETRIC, 2),
    LENGTH(Family.GEOMETRIC, 1),
    NORMALIZE(Family.GEOMETRIC, 1),

    // Comparisons: true is 1 for scalars and -1 for vectors
    ISEQUAL(Family.COMPARISON, 2),
    ISNOTEQUAL(Family.COMPARISON, 2),
    ISGREATER(Family.COMPARISON, 2),
    ISGREATEREQUAL(Family.COMPARISON, 2),
    ISLESS(Family.COMPARISON, 2),
    ISLESSEQUAL(Family.COMPARISON, 2),
    ISLESSGREATER(Family.COMPARISON, 2),
    ISORDERED(Family.COMPARISON, 2),
    ISUNORDERED(Family.COMPARISON, 2),
    ISFINITE(Family.COMPARISON, 1),
    ISINF(Family.COMPARISON, 1),
    ISNAN(Family.COMPARISON, 1),
    ISNORMAL(Family.COMPARISON, 1),
    SIGNBIT(Family.COMPARISON, 1),

    // Functions that test and pick bits or lanes
    ALL(Family.SELECTION, 1),
    ANY(Family.SELECTION, 1),
    BITSELECT(Family.SELECTION, 3),
    SELECT(Family.SELECTION, 3),
    SHUFFLE(Family.SELECTION, 2),
    SHUFFLE2(Family.SELECTION, 3),

    // Conversions
    CONVERT(Family.CONVERSION, 1),

    // Vector loads and stores
    VLOAD(Family.VECTOR_MEMORY, 2),
    VLOAD_HALF(Family.VECTOR_MEMORY, 2),
    VLOADA_HALF(Family.VECTOR_MEMORY, 2),
    VSTORE(Family.VECTOR_MEMORY, 3),
    VSTORE_HALF(Family.VECTOR_MEMORY, 3),
    VSTOREA_HALF(Family.VECTOR_MEMORY, 3),

    // Barriers and fences
    BARRIER(Family.SYNCHRONIZATION, 1, 2),
    MEM_FENCE(Family.SYNCHRONIZATION, 1),
    READ_MEM_FENCE(Family.SYNCHRONIZATION, 1),
    WRITE_MEM_FENCE(Family.SYNCHRONIZATION, 1),
    ATOMIC_WORK_ITEM_FENCE(Family.SYNCHRONIZATION, 3),

    // Atomics of OpenCL 1.x, also spelled atom_*: relaxed, and return the old value
    ATOMIC_ADD(Family.LEGACY_ATOMIC, 2),
    ATOMIC_SUB(Family.LEGACY_ATOMIC, 2),
    ATOMIC_XCHG(Family.LEGACY_ATOMIC, 2),
    ATOMIC_MIN(Family.LEGACY_ATOMIC, 2),
    ATOMIC_MAX(Family.LEGACY_ATOMIC, 2),
    ATOMIC_AND(Family.LEGACY_ATOMIC, 2),
    ATOMIC_OR(Family.LEGACY_ATOMIC, 2),
    ATOMIC_XOR(Family.LEGACY_ATOMIC, 2),
    ATOMIC_INC(Family.LEGACY_ATOMIC, 1),
    ATOMIC_DEC(Family.LEGACY_ATOMIC, 1),
    ATOMIC_CMPXCHG(Family.LEGACY_ATOMIC, 3),

    // Atomics of OpenCL 2.0; the *_explicit forms add memory orders and, optionally, a scope
    ATOMIC_INIT(Family.ATOMIC, 2),
    ATOMIC_LOAD(Family.ATOMIC, 1, 3),
    ATOMIC_STORE(Family.ATOMIC, 2, 4),
    ATOMIC_EXCHANGE(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_ADD(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_SUB(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_MIN(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_MAX(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_AND(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_OR(Family.ATOMIC, 2, 4),
    ATOMIC_FETCH_XOR(Family.ATOMIC, 2, 4),
    ATOMIC_COMPARE_EXCHANGE_STRONG(Family.ATOMIC, 3, 6),
    ATOMIC_COMPARE_EXCHANGE_WEAK(Family.ATOMIC, 3, 6),
    ATOMIC_FLAG_TEST_AND_SET(Family.ATOMIC, 1, 3),
    ATOMIC_FLAG_CLEAR(Family.ATOMIC, 1, 3),

    // Collectives, spelled work_group_* or sub_group_*
    GROUP_ALL(Family.COLLECTIVE, 1),
    GROUP_ANY(Family.COLLECTIVE, 1),
    GROUP_ALL_EQUAL(Family.COLLECTIVE, 1),
    GROUP_ELECT(Family.COLLECTIVE, 0),
    GROUP_BROADCAST(Family.COLLECTIVE, 2, 4),
    GROUP_BROADCAST_FIRST(Family.COLLECTIVE, 1),
    GROUP_REDUCE(Family.COLLECTIVE, 1),
    GROUP_SCAN_INCLUSIVE(Family.COLLECTIVE, 1),
    GROUP_SCAN_EXCLUSIVE(Family.COLLECTIVE, 1),
    GROUP_CLUSTERED_REDUCE(Family.COLLECTIVE, 2),
    GROUP_BALLOT(Family.COLLECTIVE, 1),
    GROUP_INVERSE_BALLOT(Family.COLLECTIVE, 1),
    GROUP_BALLOT_BIT_EXTRACT(Family.COLLECTIVE, 2),
    GROUP_BALLOT_BIT_COUNT(Family.COLLECTIVE, 1),
    GROUP_BALLOT_INCLUSIVE_SCAN(Family.COLLECTIVE, 1),
    GROUP_BALLOT_EXCLUSIVE_SCAN(Family.COLLECTIVE, 1),
    GROUP_BALLOT_FIND_LSB(Family.COLLECTIVE, 1),
    GROUP_BALLOT_FIND_MSB(Family.COLLECTIVE, 1),
    GROUP_SHUFFLE(Family.COLLECTIVE, 2),
    GROUP_SHUFFLE_XOR(Family.COLLECTIVE, 2),
    GROUP_SHUFFLE_UP(Family.COLLECTIVE, 2),
    GROUP_SHUFFLE_DOWN(Family.COLLECTIVE, 2),
    GROUP_ROTATE(Family.COLLECTIVE, 2),
    GROUP_CLUSTERED_ROTATE(Family.COLLECTIVE, 3),

    // Asynchronous copies
    ASYNC_WORK_GROUP_COPY(Family.ASYNC_COPY, 4),
    ASYNC_WORK_GROUP_STRIDED_COPY(Family.ASYNC_COPY, 5),
    WAIT_GROUP_EVENTS(Family.ASYNC_COPY, 2),
    PREFETCH(Family.ASYNC_COPY, 2),

    // Generic pointers
    TO_GLOBAL(Family.ADDRESS_SPACE, 1),
    TO_LOCAL(Family.ADDRESS_SPACE, 1),
    TO_PRIVATE(Family.ADDRESS_SPACE, 1),
    GET_FENCE(Family.ADDRESS_SPACE, 1),

    // Images and samplers
    READ_IMAGE(Family.IMAGE, 2, 5),
    WRITE_IMAGE(Family.IMAGE, 3, 4),
    GET_IMAGE_WIDTH(Family.IMAGE, 1),
    GET_IMAGE_HEIGHT(Family.IMAGE, 1),
    GET_IMAGE_DEPTH(Family.IMAGE, 1),
    GET_IMAGE_DIM(Family.IMAGE, 1),
    GET_IMAGE_ARRAY_SIZE(Family.IMAGE, 1),
    GET_IMAGE_CHANNEL_DATA_TYPE(Family.IMAGE, 1),
    GET_IMAGE_CHANNEL_ORDER(Family.IMAGE, 1),
    GET_IMAGE_NUM_SAMPLES(Family.IMAGE, 1),
    GET_IMAGE_NUM_MIP_LEVELS(Family.IMAGE, 1),
    TRANSLATE_SAMPLER_INITIALIZER(Family.IMAGE, 1),

    // Pipes, as clang calls them: the packet's size and alignment come last
    READ_PIPE_2(Family.PIPE, 4),
    WRITE_PIPE_2(Family.PIPE, 4),
    READ_PIPE_4(Family.PIPE, 6),
    WRITE_PIPE_4(Family.PIPE, 6),
    RESERVE_READ_PIPE(Family.PIPE, 4),
    RESERVE_WRITE_PIPE(Family.PIPE, 4),
    COMMIT_READ_PIPE(Family.PIPE, 4),
    COMMIT_WRITE_PIPE(Family.PIPE, 4),
    GROUP_RESERVE_READ_PIPE(Family.PIPE, 4),
    GROUP_RESERVE_WRITE_PIPE(Family.PIPE, 4),
    GROUP_COMMIT_READ_PIPE(Family.PIPE, 4),
    GROUP_COMMIT_WRITE_PIPE(Family.PIPE, 4),
    GET_PIPE_NUM_PACKETS(Family.PIPE, 3),
    GET_PIPE_MAX_PACKETS(Family.PIPE, 3),
    IS_VALID_RESERVE_ID(Family.PIPE, 1),

    // Device-side enqueue, as clang calls it
    ENQUEUE_KERNEL_BASIC(Family.ENQUEUE, 5),
    ENQUEUE_KERNEL_VARARGS(Family.ENQUEUE, 7),
    ENQUEUE_KERNEL_BASIC_EVENTS(Family.ENQUEUE, 8),
    ENQUEUE_KERNEL_EVENTS_VARARGS(Family.ENQUEUE, 10),
    ENQUEUE_MARKER(Family.ENQUEUE, 4),
    GET_KERNEL_WORK_GROUP_SIZE_IMPL(Family.ENQUEUE, 2),
    GET_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE_IMPL(Family.ENQUEUE, 2),
    GET_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_IMPL(Family.ENQUEUE, 3),
    GET_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_IMPL(Family.ENQUEUE, 3),
    GET_DEFAULT_QUEUE(Family.ENQUEUE, 0),
    NDRANGE_1D(Family.ENQUEUE, 1, 4),
    NDRANGE_2D(Family.ENQUEUE, 1, 4),
    NDRANGE_3D(Family.ENQUEUE, 1, 4),
    CREATE_USER_EVENT(Family.ENQUEUE, 0),
    IS_VALID_EVENT(Family.ENQUEUE, 1),
    RETAIN_EVENT(Family.ENQUEUE, 1),
    RELEASE_EVENT(Family.ENQUEUE, 1),
    SET_USER_EVENT_STATUS(Family.ENQUEUE, 2),
    CAPTURE_EVENT_PROFILING_INFO(Family.ENQUEUE, 3),

    // Output
    PRINTF(Family.PRINTF, 1, Integer.MAX_VALUE);

    /** Builtins that a target lowers in the same way. */
    public enum Family {
        WORK_ITEM,
        MATH,
        MATH_WITH_POINTER,
        INTEGER,
        COMMON,
        GEOMETRIC,
        COMPARISON,
        SELECTION,
        CONVERSION,
        VECTOR_MEMORY,
        SYNCHRONIZATION,
        LEGACY_ATOMIC,
        ATOMIC,
        COLLECTIVE,
        ASYNC_COPY,
        ADDRESS_SPACE,
        IMAGE,
        PIPE,
        ENQUEUE,
        PRINTF
    }

    private final Family family;
    private final int minArguments;
    private final int maxArguments;

    Builtin(Family family, int arguments) {
        this(family, arguments, arguments);
    }

    Builtin(Family family, int minArguments, int maxArguments) {
        this.family = family;
        this.minArguments = minArguments;
        this.maxArguments = maxArguments;
    }

    public Family family() {
        return family;
    }

    /** Whether some overload takes this many arguments. Ask of the call: the declaration may list fewer. */
    public boolean accepts(int arguments) {
        return arguments >= minArguments && arguments <= maxArguments;
    }

    /** What a work-item function returns for a dimension beyond the third: 1 for a size, 0 for a position. */
    public int valueBeyondGrid() {
        return switch (this) {
            case GET_GLOBAL_SIZE, GET_LOCAL_SIZE, GET_ENQUEUED_LOCAL_SIZE, GET_NUM_GROUPS -> 1;
            default -> 0;
        };
    }
}
