package dev.wavesmith.amdgpu.isa;

import org.jspecify.annotations.Nullable;

/** Where an export goes, by the numbers that its instruction and {@code llvm.amdgcn.exp} use. */
public final class ExportTargets {
    public static final int FIRST_COLOR = 0;
    public static final int DEPTH = 8;
    public static final int NULL = 9;
    public static final int FIRST_POSITION = 12;
    public static final int PRIMITIVE = 20;
    public static final int FIRST_DUAL_SOURCE = 21;
    public static final int FIRST_PARAMETER = 32;
    public static final int COUNT = 64;

    private static final int FIFTH_POSITION = 16;

    private ExportTargets() {}

    /** Its name in assembly, or null if the GPU has no such target. */
    public static @Nullable String name(int number, Gpu gpu) {
        boolean hasPrimitives = gpu.generation().compareTo(Generation.GFX101) >= 0;
        boolean hasRing = gpu.has(Feature.ATTRIBUTE_RING);
        if (number < FIRST_COLOR || number >= COUNT) {
            return null;
        } else if (number <= DEPTH) {
            return number == DEPTH ? "mrtz" : "mrt" + number;
        } else if (number >= FIRST_PARAMETER) {
            return hasRing ? null : "param" + (number - FIRST_PARAMETER);
        } else if (isPosition(number)) {
            return number < FIFTH_POSITION || hasPrimitives ? "pos" + (number - FIRST_POSITION) : null;
        }
        return switch (number) {
            case NULL -> hasRing ? null : "null";
            case PRIMITIVE -> hasPrimitives ? "prim" : null;
            case FIRST_DUAL_SOURCE, FIRST_DUAL_SOURCE + 1 ->
                hasRing ? "dual_src_blend" + (number - FIRST_DUAL_SOURCE) : null;
            default -> null;
        };
    }

    public static boolean isPosition(int number) {
        return number >= FIRST_POSITION && number <= FIFTH_POSITION;
    }
}
