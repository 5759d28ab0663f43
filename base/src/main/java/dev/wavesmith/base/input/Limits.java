package dev.wavesmith.base.input;

/** Bounds on the input, which keep a small file from exhausting the stack or the heap. */
public final class Limits {
    /** The longest input file. */
    public static final int FILE_BYTES = 1 << 30;

    /** How deeply types, constants and inline metadata may nest. Code may recurse over them. */
    public static final int NESTING_DEPTH = 256;

    /** The widest integer type, as in LLVM. */
    public static final int INTEGER_BITS = 1 << 23;

    /** The most elements a vector may have. */
    public static final int VECTOR_LANES = 1 << 16;

    /** The largest alignment in bytes, as in LLVM. */
    public static final long ALIGNMENT = 1L << 32;

    /** The highest address space, as in LLVM. */
    public static final int ADDRESS_SPACE = (1 << 24) - 1;

    private Limits() {}
}
