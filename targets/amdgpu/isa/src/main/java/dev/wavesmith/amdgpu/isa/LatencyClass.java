package dev.wavesmith.amdgpu.isa;

/** Instructions that take about as long as each other. A scheduler maps each class to cycles. */
public enum LatencyClass {
    /** Takes no time of its own. */
    FREE,
    SALU,
    BRANCH,
    VALU,
    /** 64-bit shifts and integer comparisons. */
    VALU_64,
    /** 32-bit multiplications and other quarter-rate operations. */
    VALU_QUARTER_RATE,
    TRANSCENDENTAL,
    DOUBLE,
    DOUBLE_TRANSCENDENTAL,
    MATRIX,
    SCALAR_MEMORY,
    LDS,
    VECTOR_MEMORY,
    EXPORT
}
