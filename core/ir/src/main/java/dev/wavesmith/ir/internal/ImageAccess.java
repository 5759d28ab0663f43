package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an AMDGPU image intrinsic says, and where that puts the arguments: data, channel mask, address,
 * resource, sampler and its unnormalized flag, texture-fail control, cache policy.
 *
 * @param family {@link Intrinsic#AMDGCN_IMAGE_LOAD} or one of its neighbours
 * @param modifiers the words between operation and dimension: {@code mip}, {@code c}, {@code lz}, {@code o} and so on;
 *     for an atomic, its operation
 */
public record ImageAccess(Intrinsic family, List<String> modifiers, Dimension dimension) {
    private static final String PREFIX = "llvm.amdgcn.image.";

    /** The shape of an image, in the order of the hardware's {@code dim} field. */
    public enum Dimension {
        D1("1d", 1, 1),
        D2("2d", 2, 2),
        D3("3d", 3, 3),
        CUBE("cube", 3, 2),
        D1_ARRAY("1darray", 2, 1),
        D2_ARRAY("2darray", 3, 2),
        D2_MSAA("2dmsaa", 3, 2),
        D2_ARRAY_MSAA("2darraymsaa", 4, 2);

        private final String keyword;
        private final int coordinates;
        private final int gradients;

        Dimension(String keyword, int coordinates, int gradients) {
            this.keyword = keyword;
            this.coordinates = coordinates;
            this.gradients = gradients;
        }

        public String keyword() {
            return keyword;
        }

        /** With the slice, face and fragment. */
        public int coordinates() {
            return coordinates;
        }

        /** How many derivatives there are in each of the two screen directions. */
        public int gradients() {
            return gradients;
        }

        /** Whether the hardware treats it as an array, as it does a cube. */
        public boolean isArray() {
            return this == CUBE || this == D1_ARRAY || this == D2_ARRAY || this == D2_ARRAY_MSAA;
        }
    }

    /** Describes a call whose intrinsic {@linkplain Intrinsic#isImage() is an image access}. */
    public static ImageAccess of(Instruction call) {
        Function callee = call.calledFunction();
        return Objects.requireNonNull(callee == null ? null : callee.imageAccess(), "not an image access");
    }

    public static @Nullable ImageAccess parse(String name) {
        if (!name.startsWith(PREFIX)) {
            return null;
        }
        List<String> words = List.of(name.substring(PREFIX.length()).split("\\.", -1));
        Intrinsic family = switch (words.getFirst()) {
            case "load" -> Intrinsic.AMDGCN_IMAGE_LOAD;
            case "msaa" -> Intrinsic.AMDGCN_IMAGE_MSAA_LOAD;
            case "store" -> Intrinsic.AMDGCN_IMAGE_STORE;
            case "sample" -> Intrinsic.AMDGCN_IMAGE_SAMPLE;
            case "gather4" -> Intrinsic.AMDGCN_IMAGE_GATHER4;
            case "atomic" -> Intrinsic.AMDGCN_IMAGE_ATOMIC;
            case "getresinfo" -> Intrinsic.AMDGCN_IMAGE_GETRESINFO;
            case "getlod" -> Intrinsic.AMDGCN_IMAGE_GETLOD;
            default -> null;
        };
        for (Dimension dimension : Dimension.values()) {
            int index = words.indexOf(dimension.keyword);
            if (family != null && index > 0) {
                return new ImageAccess(family, List.copyOf(words.subList(1, index)), dimension);
            }
        }
        return null;
    }

    public boolean has(String modifier) {
        return modifiers.contains(modifier);
    }

    public boolean hasSampler() {
        return family == Intrinsic.AMDGCN_IMAGE_SAMPLE
                || family == Intrinsic.AMDGCN_IMAGE_GATHER4
                || family == Intrinsic.AMDGCN_IMAGE_GETLOD;
    }

    /** Whether the level of detail comes from the coordinates of the neighbouring lanes. */
    public boolean takesDerivatives() {
        return hasSampler() && !has("lz") && !has("l") && !has("d") && !has("cd");
    }

    /** How many data arguments come first: one for a store or an atomic, two for {@code cmpswap}. */
    public int dataCount() {
        if (family == Intrinsic.AMDGCN_IMAGE_ATOMIC) {
            return has("cmpswap") ? 2 : 1;
        }
        return family == Intrinsic.AMDGCN_IMAGE_STORE ? 1 : 0;
    }

    /** The {@code dmask}; -1 for an atomic. */
    public int channelMaskArgument() {
        return family == Intrinsic.AMDGCN_IMAGE_ATOMIC ? -1 : dataCount();
    }

    /** The address runs up to the resource: offset, bias, depth to compare, gradients, coordinates, level or clamp. */
    public int firstAddressArgument() {
        return family == Intrinsic.AMDGCN_IMAGE_ATOMIC ? dataCount() : dataCount() + 1;
    }

    public int firstCoordinateArgument() {
        int gradients = has("d") || has("cd") ? 2 * dimension.gradients : 0;
        return firstAddressArgument() + (has("o") ? 1 : 0) + (has("b") ? 1 : 0) + (has("c") ? 1 : 0) + gradients;
    }

    public int resourceArgument() {
        if (family == Intrinsic.AMDGCN_IMAGE_GETRESINFO) {
            return firstAddressArgument() + 1;
        }
        return firstCoordinateArgument() + dimension.coordinates + (has("mip") || has("l") || has("cl") ? 1 : 0);
    }

    /** -1 without a sampler. */
    public int samplerArgument() {
        return hasSampler() ? resourceArgument() + 1 : -1;
    }

    /** -1 without a sampler. */
    public int unnormalizedArgument() {
        return hasSampler() ? resourceArgument() + 2 : -1;
    }

    public int textureFailArgument() {
        return resourceArgument() + (hasSampler() ? 3 : 1);
    }

    public int cachePolicyArgument() {
        return textureFailArgument() + 1;
    }
}
