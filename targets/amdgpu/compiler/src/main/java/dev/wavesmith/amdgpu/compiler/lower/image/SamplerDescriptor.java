package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ImageAccess.Dimension;

/** Emits reads of a gfx9 sampler descriptor ("Image Sampler" in the MI200 ISA guide). A constant one gives constants. */
final class SamplerDescriptor {
    private static final DescriptorField CLAMP = new DescriptorField(0, 3);
    private static final DescriptorField FORCE_UNNORMALIZED = new DescriptorField(15, 1);
    private static final DescriptorField FORCE_DEGAMMA = new DescriptorField(20, 1);
    private static final DescriptorField REDUCTION = new DescriptorField(29, 2);
    private static final DescriptorField MAGNIFY_LINEAR = new DescriptorField(84, 1);
    private static final DescriptorField MINIFY_LINEAR = new DescriptorField(86, 1);
    private static final DescriptorField DEPTH_NEAREST = new DescriptorField(88, 1);
    private static final DescriptorField DEPTH_LINEAR = new DescriptorField(89, 1);
    private static final DescriptorField BORDER_COLOUR = new DescriptorField(126, 2);

    private static final int OPAQUE_BLACK = 1;
    private static final int OPAQUE_WHITE = 2;
    private static final int FROM_TABLE = 3;
    private static final int ALPHA = 3;

    /** What lies outside the image. The hardware's other four modes mirror only once, or reach half into the border. */
    enum Clamp {
        REPEAT(0),
        MIRROR(1),
        EDGE(2),
        BORDER(6);

        private final int code;

        Clamp(int code) {
            this.code = code;
        }
    }

    private final FoldingCode code;
    private final Value[] words;
    private final Dimension dimension;

    SamplerDescriptor(FoldingCode code, Value descriptor, Dimension dimension) {
        this.code = code;
        this.dimension = dimension;
        words = code.words(descriptor);
    }

    Value countsTexels() {
        return code.anySet(words, FORCE_UNNORMALIZED);
    }

    Value isLinear() {
        return code.anySet(words, MAGNIFY_LINEAR);
    }

    Value clamps(int axis, Clamp clamp) {
        return code.is(code.field(words, CLAMP.plus(axis)), clamp.code);
    }

    /** Whether the border has a one in this channel, and not a zero. */
    Value hasOneInBorder(int channel) {
        Value colour = code.field(words, BORDER_COLOUR);
        Value isWhite = code.is(colour, OPAQUE_WHITE);
        return channel == ALPHA ? code.or(isWhite, code.is(colour, OPAQUE_BLACK)) : isWhite;
    }

    /** Whether it asks for more than {@link Sampling} does, which is one filter for all levels and axes. */
    Value isUnsupported() {
        Value isLinear = isLinear();
        Value any = code.anySet(words, FORCE_DEGAMMA, REDUCTION);
        any = code.or(any, code.differ(isLinear, code.anySet(words, MINIFY_LINEAR)));
        any = code.or(any, code.is(code.field(words, BORDER_COLOUR), FROM_TABLE));
        if (dimension == Dimension.D3) {
            any = code.or(
                    any,
                    code.select(
                            isLinear, () -> code.anySet(words, DEPTH_NEAREST), () -> code.anySet(words, DEPTH_LINEAR)));
        }
        for (int axis = 0; axis < dimension.gradients(); axis++) {
            Value isKnown = code.b.bool(false);
            for (Clamp clamp : Clamp.values()) {
                isKnown = code.or(isKnown, clamps(axis, clamp));
            }
            any = code.or(any, code.not(isKnown));
        }
        return any;
    }
}
