package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.Map;
import java.util.Objects;

/**
 * A row of the guides' tables "Required Independent Instructions": the wait states after a matrix product. The compiler has
 * its own account of them.
 *
 * @param sameSum before the same kind of product adds to the whole result
 * @param otherSum before any other product adds to some of it
 * @param factor before a product multiplies it
 * @param valuRead before another VALU instruction reads it
 * @param memoryRead before a memory instruction does
 * @param write before anything but a product overwrites it
 * @param addendWrite before anything but a product overwrites the addend
 */
record ProductDistances(
        int sameSum, int otherSum, int factor, int valuRead, int memoryRead, int write, int addendWrite) {
    static final int LONGEST = 20;

    // By passes.

    private static final Map<Integer, ProductDistances> CDNA1 = Map.of(
            2, new ProductDistances(0, 2, 4, 4, 0, 1, 0),
            8, new ProductDistances(0, 2, 4, 10, 0, 7, 5),
            16, new ProductDistances(0, 2, 4, 18, 0, 15, 13));

    private static final Map<Integer, ProductDistances> CDNA2 = Map.of(
            2, new ProductDistances(0, 2, 5, 5, 5, 5, 1),
            8, new ProductDistances(0, 8, 11, 11, 11, 11, 7),
            16, new ProductDistances(0, 16, 19, 19, 19, 19, 15));

    private static final Map<Integer, ProductDistances> CDNA3 = Map.of(
            2, new ProductDistances(2, 3, 5, 5, 5, 5, 1),
            4, new ProductDistances(0, 5, 7, 7, 7, 7, 3),
            8, new ProductDistances(0, 9, 11, 11, 11, 11, 7),
            16, new ProductDistances(0, 17, 19, 19, 19, 19, 15));

    private static final Map<Integer, ProductDistances> CDNA4 = Map.of(
            2, new ProductDistances(2, 4, 5, 5, 5, 5, 1),
            4, new ProductDistances(0, 6, 8, 8, 8, 8, 3),
            8, new ProductDistances(0, 10, 12, 12, 12, 12, 7),
            16, new ProductDistances(0, 18, 20, 20, 20, 20, 15));

    /** Products of single precision, from CDNA 3 on. */
    private static final Map<Integer, ProductDistances> SINGLES = Map.of(
            2, new ProductDistances(2, 2, 4, 4, 4, 4, 0),
            8, new ProductDistances(0, 8, 10, 10, 10, 10, 0),
            16, new ProductDistances(0, 16, 18, 18, 18, 18, 0));

    private static final Map<Integer, ProductDistances> DOUBLES = Map.of(
            4, new ProductDistances(4, 4, 6, 6, 9, 6, 0),
            8, new ProductDistances(0, 9, 11, 11, 18, 11, 0),
            16, new ProductDistances(0, 17, 19, 19, 18, 11, 0));

    static ProductDistances of(GpuInstruction product, Target target) {
        GpuOpcode opcode = product.opcode();
        int passes = Objects.requireNonNull(opcode.variant(target.gpu())).passes();
        // Formats 0 and 1 have eight bits, which take twice as long as the narrower ones.
        if (opcode.is(Flag.FACTOR_FORMATS) && (product.get(Field.CBSZ) < 2 || product.get(Field.BLGP) < 2)) {
            passes *= 2;
        }
        Map<Integer, ProductDistances> table = switch (target.gpu().generation()) {
            case GFX908 -> CDNA1;
            case GFX90A -> CDNA2;
            case GFX942 -> opcode.is(Flag.SINGLE_FACTORS) ? SINGLES : CDNA3;
            default -> opcode.is(Flag.SINGLE_FACTORS) ? SINGLES : CDNA4;
        };
        return Objects.requireNonNull((isDouble(opcode) ? DOUBLES : table).get(passes));
    }

    static boolean isDouble(GpuOpcode opcode) {
        return opcode.name().startsWith("V_MFMA_F64");
    }
}
