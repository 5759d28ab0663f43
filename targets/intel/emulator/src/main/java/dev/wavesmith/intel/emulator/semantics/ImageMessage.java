package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.SurfaceStates;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import java.util.Arrays;

/** Messages to the sampler and to typed memory. A launch has only two-dimensional images. */
final class ImageMessage {
    private static final int ALL_COMPONENTS = 0xf;

    // A sampler message's header has the components that are not wanted, and the offset of the sampler's state.
    private static final int HEADER_MASK_OFFSET = 8;
    private static final int HEADER_MASK_SHIFT = 12;
    private static final int HEADER_SAMPLER_OFFSET = 12;
    private static final int BINDLESS_SAMPLER = 1;

    private ImageMessage() {}

    private static Image bindlessImage(MessagePayload payload) {
        if (!payload.send.has(XeInstruction.Option.BINDLESS_OFFSET)) {
            throw payload.unsupported();
        }
        return payload.thread.memory.surfaces().get(payload.surface(), Image.class, "image");
    }

    static void access(MessagePayload payload) {
        MemoryOperation operation = MemoryOperation.of(payload.message.descriptor());
        if (operation == MemoryOperation.FENCE) {
            return;
        }
        Image image = payload.field(MessageDescriptor.SURFACE) == MessageDescriptor.BINDING_TABLE
                ? payload.thread.memory.surfaces().image(MessageDescriptor.bindingOf(payload.message.extended()))
                : bindlessImage(payload);
        int pitch = payload.pitch(Integer.BYTES);
        int components = payload.field(MessageDescriptor.COMPONENTS);
        boolean hasRow = payload.message.addressRegisters() * XeGpu.REGISTER_BYTES > pitch;
        int[] texel = new int[Image.CHANNELS];
        for (int rest = payload.thread.enabled(payload.send); rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest) * Integer.BYTES;
            int x = (int) payload.address(place, Integer.BYTES);
            int y = hasRow ? (int) payload.address(pitch + place, Integer.BYTES) : 0;
            if (operation == MemoryOperation.LOAD_TEXEL) {
                image.load(x, y, texel);
                deliver(payload, place, components, texel);
            } else if (operation == MemoryOperation.STORE_TEXEL && components == ALL_COMPONENTS) {
                Arrays.setAll(texel, component -> (int) payload.data(component * pitch + place, Integer.BYTES));
                image.store(x, y, texel);
            } else {
                throw payload.unsupported();
            }
        }
    }

    static void sample(MessagePayload payload) {
        if (payload.field(MessageDescriptor.SAMPLER_WIDTH) * XeGpu.CHANNELS / 2 != payload.send.channels()) {
            throw payload.unsupported();
        }
        int binding = payload.field(MessageDescriptor.BINDING);
        Image image = binding == MessageDescriptor.BINDLESS_BINDING
                ? bindlessImage(payload)
                : payload.thread.memory.surfaces().image(binding);
        int start = payload.field(MessageDescriptor.HAS_HEADER) * XeGpu.REGISTER_BYTES;
        int unwanted = start == 0 ? 0 : payload.parameter(HEADER_MASK_OFFSET) >> HEADER_MASK_SHIFT;
        int[] texel = new int[Image.CHANNELS];
        for (int rest = payload.thread.enabled(payload.send); rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest) * Integer.BYTES;
            int u = payload.parameter(start + place);
            int v = payload.parameter(start + payload.pitch(Integer.BYTES) + place);
            switch (payload.field(MessageDescriptor.SAMPLER_OPERATION)) {
                case MessageDescriptor.SAMPLER_SIZE -> image.describe(u, texel);
                case MessageDescriptor.SAMPLER_LOAD -> image.load(u, v, texel);
                case MessageDescriptor.SAMPLER_SAMPLE ->
                    image.sample(sampler(payload, start), Float.intBitsToFloat(u), Float.intBitsToFloat(v), texel);
                default -> throw payload.unsupported();
            }
            deliver(payload, place, ~unwanted, texel);
        }
    }

    private static Sampler sampler(MessagePayload payload, int headerBytes) {
        int offset = headerBytes == 0 ? SurfaceStates.SAMPLER_TABLE : payload.parameter(HEADER_SAMPLER_OFFSET);
        SurfaceStates surfaces = payload.thread.memory.surfaces();
        return offset == SurfaceStates.SAMPLER_TABLE
                ? surfaces.sampler(payload.field(MessageDescriptor.SAMPLER_NUMBER))
                : surfaces.get(offset ^ BINDLESS_SAMPLER, Sampler.class, "sampler");
    }

    /** The wanted components follow each other, as far as the result's length goes. */
    private static void deliver(MessagePayload payload, int place, int components, int[] texel) {
        int offset = place;
        for (int component = 0; component < Image.CHANNELS && payload.wantsResult(offset); component++) {
            if ((components >> component & 1) != 0) {
                payload.result(offset, Integer.BYTES, texel[component]);
                offset += payload.pitch(Integer.BYTES);
            }
        }
    }
}
