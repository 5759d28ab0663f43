package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.run.hsa.Descriptors;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import java.util.Arrays;
import java.util.Set;

/** The {@code llvm.amdgcn} accesses to two-dimensional images. */
final class ImageAccesses {
    private static final int OUTSIDE = -1;
    private static final Set<String> LEVEL_MODIFIERS = Set.of("mip", "l", "lz");

    private ImageAccesses() {}

    static Action of(Instruction call) {
        ImageAccess access = ImageAccess.of(call);
        Type data = access.dataCount() > 0 ? call.operand(0).type() : call.type();
        if (access.dimension() != ImageAccess.Dimension.D2
                || !LEVEL_MODIFIERS.containsAll(access.modifiers())
                || data.scalar().bits() != Integer.SIZE) {
            throw NoModel.operation(call);
        }
        return switch (access.family()) {
            case AMDGCN_IMAGE_STORE -> Action.raw(x -> store(x, access));
            case AMDGCN_IMAGE_LOAD, AMDGCN_IMAGE_SAMPLE, AMDGCN_IMAGE_GETRESINFO ->
                Action.whole(x -> deliver(x, read(x, access), (int) x.bits(access.channelMaskArgument())));
            default -> throw NoModel.operation(call);
        };
    }

    private static int[] read(Operands x, ImageAccess access) {
        Image image = imageOf(x, access);
        int first = access.firstCoordinateArgument();
        int[] texel = new int[Image.CHANNELS];
        if (access.family() == Intrinsic.AMDGCN_IMAGE_GETRESINFO) {
            image.describe((int) x.bits(first), texel);
        } else if (access.family() == Intrinsic.AMDGCN_IMAGE_LOAD) {
            image.load(missesLevel(x, access) ? OUTSIDE : (int) x.bits(first), (int) x.bits(first + 1), texel);
        } else {
            Sampler sampler = Descriptors.sampler(words(x, access.samplerArgument(), Descriptors.SAMPLER_WORDS), 0);
            if (x.bits(access.unnormalizedArgument()) != 0) {
                sampler = sampler.unnormalized();
            }
            image.sample(
                    sampler,
                    (float) x.frame().number(x.register(first), 0),
                    (float) x.frame().number(x.register(first + 1), 0),
                    texel);
        }
        return texel;
    }

    /** An image has one level, and any other is out of range. */
    private static boolean missesLevel(Operands x, ImageAccess access) {
        return access.has("mip") && x.bits(access.resourceArgument() - 1) != 0;
    }

    /** The channels in the mask fill the result from its first lane on. */
    private static void deliver(Operands x, int[] texel, int mask) {
        int remaining = mask & ((1 << Image.CHANNELS) - 1);
        for (int lane = 0; lane < x.result().type().lanes(); lane++) {
            x.atLane(lane).set(remaining == 0 ? 0 : texel[Integer.numberOfTrailingZeros(remaining)]);
            x.poisonIf(remaining == 0);
            remaining &= remaining - 1;
        }
    }

    private static void store(Operands x, ImageAccess access) {
        int[] texel = new int[Image.CHANNELS];
        int undefined = 0;
        long mask = x.bits(access.channelMaskArgument());
        int lane = 0;
        for (int channel = 0; channel < Image.CHANNELS && lane < x.lanes(0); channel++) {
            if ((mask >> channel & 1) != 0) {
                texel[channel] = (int) x.atLane(lane++).bits(0);
                undefined |= x.isUndefined(0) ? 1 << channel : 0;
            }
        }
        int first = access.firstCoordinateArgument();
        x.item()
                .memory()
                .storeTexel(
                        imageOf(x, access),
                        missesLevel(x, access) ? OUTSIDE : (int) x.defined(first, "a coordinate"),
                        (int) x.defined(first + 1, "a coordinate"),
                        texel,
                        undefined);
    }

    private static Image imageOf(Operands x, ImageAccess access) {
        return x.item()
                .run()
                .dispatch()
                .descriptors()
                .image(words(x, access.resourceArgument(), Descriptors.IMAGE_WORDS), 0);
    }

    static int[] words(Operands x, int operand, int count) {
        ValueBytes bytes = x.item().memory().buffer((long) Descriptors.IMAGE_WORDS * Long.BYTES, false);
        x.register(operand).pack(x.frame(), bytes, 0);
        int[] words = new int[count];
        Arrays.setAll(words, index -> (int) bytes.get((long) index * Integer.SIZE, Integer.SIZE));
        return words;
    }
}
