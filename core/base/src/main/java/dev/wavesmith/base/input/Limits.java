package dev.wavesmith.base.input;

/** Bounds on the input, which keep a small file from exhausting the stack, the heap or the user's patience. */
public final class Limits {
    // What can be read.

    /** The longest input file, and the longest section after decompression. */
    public static final MemoryLimit FILE_BYTES = new MemoryLimit(1L << 30, 4);

    /** How deeply types, constants and inline metadata may nest. Code may recurse over them. */
    public static final int NESTING_DEPTH = 256;

    /** How many parts a type may have when it is written out without names. Each name can double them. */
    public static final int TYPE_PARTS = 1 << 20;

    /** The same for a constant, whose parts bitcode can share. */
    public static final MemoryLimit CONSTANT_PARTS = new MemoryLimit(1L << 28, 128);

    /** The widest integer type, as in LLVM. */
    public static final int INTEGER_BITS = 1 << 23;

    /** The most digits of a number, which takes time with their square to read. */
    public static final int NUMBER_DIGITS = 100_000;

    /** The most elements a vector may have. */
    public static final int VECTOR_LANES = 1 << 16;

    /** The most elements an array may have. */
    public static final long ARRAY_LENGTH = 1L << 59;

    /** The largest alignment in bytes, as in LLVM. */
    public static final long ALIGNMENT = 1L << 32;

    /** The highest address space, as in LLVM. */
    public static final int ADDRESS_SPACE = (1 << 24) - 1;

    /** How deeply the macros of assembly may nest, as in LLVM. */
    public static final int MACRO_DEPTH = 20;

    /** How much text they may expand to. Nested repetitions multiply. */
    public static final int MACRO_CHARACTERS = 1 << 24;

    // What can be compiled or run.

    /** The widest integer that an instruction may use. The code for a product grows with its square. */
    public static final int COMPUTED_INTEGER_BITS = 1 << 13;

    /** The most words that one value may have: one for each scalar, or for each 32 bits of an integer. */
    public static final int VALUE_WORDS = 1 << 14;

    /** The same for a variable, an alloca or an argument in memory, so that no size in bits overflows. */
    public static final long OBJECT_WORDS = 1L << 44;

    /** The most instructions that a function may grow to by the inlining that it demands. */
    public static final int INLINED_INSTRUCTIONS = 1 << 21;

    /** The most data and padding in an object file. Variables that are writable and all zero take no room there. */
    public static final MemoryLimit STORED_BYTES = new MemoryLimit(1L << 28, 12);

    /** The most sections in an object file: those that ELF can number without its extensions. */
    public static final int SECTIONS = 0xff00 - 2;

    /** The largest alignment in an object file. */
    public static final int STORED_ALIGNMENT = 1 << 24;

    /** The most memory that the segments of a code object may span on the emulator, which copies them for each run. */
    public static final MemoryLimit LOADED_BYTES = new MemoryLimit(1L << 28, 5);

    private Limits() {}
}
