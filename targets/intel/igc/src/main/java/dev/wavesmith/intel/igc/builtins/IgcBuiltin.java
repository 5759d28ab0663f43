package dev.wavesmith.intel.igc.builtins;

import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.ir.Intrinsic;

/** What a builtin does. Each pass handles the kinds that are its own, and leaves the other calls alone. */
public sealed interface IgcBuiltin {
    /** A GenISA intrinsic under another name. */
    record Direct(GenIsa intrinsic) implements IgcBuiltin {}

    /** One of LLVM's element-wise intrinsics under another name. */
    record Portable(Intrinsic intrinsic, int operands) implements IgcBuiltin {}

    /** A vote: the mask of the lanes in which the first operand is true. */
    record Ballot(GenIsa intrinsic) implements IgcBuiltin {}

    /** {@code memcpy(to, from, bytes, alignment)} between two address spaces. */
    record MemoryCopy() implements IgcBuiltin {}

    /**
     * A message to the motion estimator.
     *
     * @param takesSampler whether a sampler, which the intrinsic does without, follows the images
     */
    record MotionEstimate(GenIsa intrinsic, int firstImage, int images, boolean takesSampler) implements IgcBuiltin {}

    /** A read, write or sample of an image, which is the first operand. */
    record ImageOperation(Access access, Shape shape) implements IgcBuiltin {}

    /** What is done to an image, with the operands after the image. */
    enum Access {
        /** Coordinates and level. */
        LOAD,
        /** The same, from an image that is also written, and so should bypass the sampler's cache. */
        LOAD_WRITABLE,
        /** Coordinates. */
        LOAD_MULTISAMPLE_CONTROL,
        /** Coordinates, sample and control. */
        LOAD_MULTISAMPLE,
        /** Sampler, coordinates and level. */
        SAMPLE_LEVEL,
        /** Sampler, coordinates, and their gradients in x and in y. */
        SAMPLE_GRADIENT,
        /** Coordinates, colour and level. */
        WRITE;

        public boolean takesSampler() {
            return this == SAMPLE_LEVEL || this == SAMPLE_GRADIENT;
        }
    }

    /** The dimensions of an image. Depth images are addressed as any others. */
    record Shape(int dimensions, boolean arrayed) {
        public int coordinates() {
            return dimensions + (arrayed ? 1 : 0);
        }
    }

    /**
     * A property of an image, which the runtime passes as an implicit argument.
     *
     * @param lane where the hardware's own answer holds it, or {@link #NO_LANE}
     */
    record ImageQuery(ImplicitKind property, int lane) implements IgcBuiltin {
        public static final int NO_LANE = -1;

        public boolean isKnownToHardware() {
            return lane != NO_LANE;
        }
    }

    /** A property of a sampler. */
    record SamplerQuery(ImplicitKind property) implements IgcBuiltin {}

    /** One half of a sampled image. */
    enum SampledImagePart implements IgcBuiltin {
        IMAGE,
        SAMPLER
    }

    /**
     * A question about the launch, which an implicit argument answers.
     *
     * @param name for the value that replaces the call
     */
    record WorkItem(ImplicitKind source, Selection selection, String name) implements IgcBuiltin {}

    /** Which part of its implicit argument a {@link WorkItem} builtin reads. */
    enum Selection {
        WHOLE,
        /** The lane that the operand names. */
        DIMENSION,
        GROUP_ID,
        THREAD_ID
    }

    /**
     * A read-modify-write of memory.
     *
     * @param operation the hardware's code for it
     * @param sources how many values follow the pointer: two for a compare-and-exchange
     */
    record Atomic(int operation, int sources, boolean local) implements IgcBuiltin {}

    /** The address of the lock with which the library emulates the atomics that the hardware lacks. */
    record Lock(int addressSpace) implements IgcBuiltin {}

    /** The sub-group builtins that are each of their own kind. */
    enum SubGroup implements IgcBuiltin {
        SIZE,
        LANE_ID,
        BARRIER,
        SHUFFLE,
        SHUFFLE_DOWN,
        BROADCAST,
        CLUSTERED_BROADCAST
    }

    /** A reduction or an exclusive scan; {@code operation} is the hardware's code for what combines two lanes. */
    record Collective(GenIsa intrinsic, int operation) implements IgcBuiltin {}

    /** A read or write of memory by a whole sub-group. A last operand may say how to cache it. */
    record BlockAccess(boolean writes, boolean cacheControlled) implements IgcBuiltin {}

    /** A read or write of an image's bytes by a whole sub-group. */
    record MediaBlockAccess(GenIsa intrinsic) implements IgcBuiltin {}

    /** The index of an image in the binding table. */
    record BindingIndex() implements IgcBuiltin {}
}
