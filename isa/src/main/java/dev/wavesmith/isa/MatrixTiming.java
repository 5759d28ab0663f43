package dev.wavesmith.isa;

/**
 * How CDNA's matrix unit runs a product, from "Dependency Resolution: Required Independent Instructions" in the ISA guides.
 * The unit has no interlocks, so code must let these wait states go by.
 *
 * @param passes how long it runs, in wait states
 * @param toAddend before a product adds to some of its result; one that continues the whole sum needs {@code toChain}
 * @param toFactor before a product multiplies its result
 * @param toVectorAlu before any other VALU instruction reads its result
 * @param toMemory before a memory instruction reads its result
 * @param toOverwrite before its result is overwritten, other than by a product
 * @param toAddendOverwrite before its addend is overwritten, other than by a product
 */
public record MatrixTiming(
        boolean isDouble,
        int passes,
        int toChain,
        int toAddend,
        int toFactor,
        int toVectorAlu,
        int toMemory,
        int toOverwrite,
        int toAddendOverwrite) {
    /** No entry is larger. */
    public static final int LONGEST = 20;

    private static final int LAST_BYTE_FORMAT = 1;

    private static final MatrixTiming SMALL_DOUBLE = new MatrixTiming(true, 4, 4, 4, 6, 6, 9, 6, 0);
    private static final MatrixTiming LARGE_DOUBLE = new MatrixTiming(true, 8, 0, 9, 11, 11, 18, 11, 0);
    private static final MatrixTiming SLOW_LARGE_DOUBLE = new MatrixTiming(true, 16, 0, 17, 19, 19, 18, 11, 0);

    /** The timing of an MFMA or its sparse form. Only the name gives its shape, and most often its types. */
    public static MatrixTiming of(GpuOpcode product, Fields fields, Target target) {
        String name = product.name();
        Generation generation = target.gpu().generation();
        int passes = name.contains("_32X32") ? 16 : name.contains("_16X16") ? 8 : 2;
        if (name.endsWith("F64")) {
            return passes == 2 ? SMALL_DOUBLE : generation == Generation.GFX950 ? SLOW_LARGE_DOUBLE : LARGE_DOUBLE;
        } else if (generation == Generation.GFX908) {
            return new MatrixTiming(false, passes, 0, 2, 4, passes + 2, 0, passes - 1, Math.max(passes - 3, 0));
        } else if (generation == Generation.GFX90A) {
            return drainingIn(passes + 3, passes, 0, passes, passes - 1);
        }
        int toChain = passes == 2 ? 2 : 0;
        if (name.endsWith("_F32")) {
            return drainingIn(passes + 2, passes, toChain, passes, 0);
        }
        // One block of narrow factors takes half as long, unless the product has a choice of formats and takes bytes.
        boolean choosesBytes = product.is(Flag.FACTOR_FORMATS)
                && Math.min(fields.get(Field.CBSZ), fields.get(Field.BLGP)) <= LAST_BYTE_FORMAT;
        passes = name.contains("B_") || choosesBytes ? passes : passes / 2;
        int later = generation == Generation.GFX950 ? 1 : 0;
        return drainingIn(passes + 3 + (passes == 2 ? 0 : later), passes, toChain, passes + 1 + later, passes - 1);
    }

    private static MatrixTiming drainingIn(int drain, int passes, int toChain, int toAddend, int toAddendOverwrite) {
        return new MatrixTiming(false, passes, toChain, toAddend, drain, drain, drain, drain, toAddendOverwrite);
    }
}
