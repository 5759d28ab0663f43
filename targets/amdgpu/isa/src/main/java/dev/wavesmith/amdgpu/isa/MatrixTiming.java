package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.base.CompileException;
import java.util.Locale;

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

    /** The timing of an MFMA or its sparse form. */
    public static MatrixTiming of(GpuOpcode product, Fields fields, Target target) {
        Variant variant = product.variant(target.gpu());
        if (variant == null) {
            throw new CompileException(
                    target.gpu() + " has no instruction '" + product.name().toLowerCase(Locale.ROOT) + "'");
        }
        Generation generation = target.gpu().generation();
        int passes = variant.passes();
        if (product.operand(0).type() == ValueType.F64) {
            return passes == SMALL_DOUBLE.passes
                    ? SMALL_DOUBLE
                    : passes == LARGE_DOUBLE.passes ? LARGE_DOUBLE : SLOW_LARGE_DOUBLE;
        } else if (generation == Generation.GFX908) {
            return new MatrixTiming(false, passes, 0, 2, 4, passes + 2, 0, passes - 1, Math.max(passes - 3, 0));
        } else if (generation == Generation.GFX90A) {
            return drainingIn(passes + 3, passes, 0, passes, passes - 1);
        }
        int toChain = passes == 2 ? 2 : 0;
        if (product.is(Flag.SINGLE_FACTORS)) {
            return drainingIn(passes + 2, passes, toChain, passes, 0);
        }
        // Where a product has a choice of formats, the table is for those narrower than a byte.
        if (product.is(Flag.FACTOR_FORMATS)
                && Math.min(fields.get(Field.CBSZ), fields.get(Field.BLGP)) <= LAST_BYTE_FORMAT) {
            passes *= 2;
        }
        int later = generation == Generation.GFX950 ? 1 : 0;
        return drainingIn(passes + 3 + (passes == 2 ? 0 : later), passes, toChain, passes + 1 + later, passes - 1);
    }

    private static MatrixTiming drainingIn(int drain, int passes, int toChain, int toAddend, int toAddendOverwrite) {
        return new MatrixTiming(false, passes, toChain, toAddend, drain, drain, drain, drain, toAddendOverwrite);
    }
}
