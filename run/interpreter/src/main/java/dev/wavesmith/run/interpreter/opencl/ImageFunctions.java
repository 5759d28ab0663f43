package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.hsa.Descriptors;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.semantics.NoModel;
import java.util.Arrays;

/** OpenCL's functions on two-dimensional images. A sampler is its {@code CLK_} flags, or the address of a descriptor. */
final class ImageFunctions {
    private ImageFunctions() {}

    static Action of(Instruction call, Overload overload) {
        return switch (overload.builtin()) {
            case TRANSLATE_SAMPLER_INITIALIZER -> Action.whole(x -> x.set(x.bits(0)));
            case GET_IMAGE_WIDTH -> Action.whole(x -> x.set(image(x).width()));
            case GET_IMAGE_HEIGHT -> Action.whole(x -> x.set(image(x).height()));
            case GET_IMAGE_DIM -> Action.laneWise(x -> x.set(x.lane() == 0 ? image(x).width() : image(x).height()));
            case GET_IMAGE_CHANNEL_DATA_TYPE ->
                Action.whole(x -> x.set(image(x).type().openClCode()));
            case GET_IMAGE_CHANNEL_ORDER ->
                Action.whole(x -> x.set(image(x).order().openClCode()));
            case READ_IMAGE, WRITE_IMAGE -> access(call);
            default -> throw NoModel.operation(call);
        };
    }

    private static Action access(Instruction call) {
        boolean writes = call.type().isVoid();
        int coordinate = call.operand(1).type().isVector() ? 1 : 2;
        Type texel = writes ? call.operand(2).type() : call.type();
        if (coordinate >= call.argumentCount()
                || call.operand(coordinate).type().lanes() != 2
                || texel.lanes() != Image.CHANNELS
                || texel.scalar().bits() != Integer.SIZE) {
            throw NoModel.operation(call);
        }
        return writes ? Action.raw(ImageFunctions::write) : Action.whole(x -> read(x, coordinate));
    }

    private static void read(Operands x, int coordinate) {
        int[] texel = new int[Image.CHANNELS];
        Sampler sampler = coordinate == 1 ? Sampler.ofOpenCl(0) : sampler(x);
        float s = coordinate(x.atLane(0), coordinate);
        image(x).sample(sampler, s, coordinate(x.atLane(1), coordinate), texel);
        for (int channel = 0; channel < Image.CHANNELS; channel++) {
            x.atLane(channel).set(texel[channel]);
        }
    }

    private static float coordinate(Operands x, int operand) {
        return x.register(operand).type().scalar().isFloat() ? (float) x.number(operand) : x.signed(operand);
    }

    private static void write(Operands x) {
        int[] texel = new int[Image.CHANNELS];
        int undefined = 0;
        for (int channel = 0; channel < Image.CHANNELS; channel++) {
            texel[channel] = (int) x.atLane(channel).bits(2);
            undefined |= x.isUndefined(2) ? 1 << channel : 0;
        }
        int column = (int) x.atLane(0).defined(1, "a coordinate");
        x.item().memory().storeTexel(image(x), column, (int) x.atLane(1).defined(1, "a coordinate"), texel, undefined);
    }

    private static Image image(Operands x) {
        return x.item().run().dispatch().descriptors().imageAt(x.bits(0));
    }

    private static Sampler sampler(Operands x) {
        long handle = x.defined(1, "a sampler");
        if (handle >>> Integer.SIZE == 0) {
            return Sampler.ofOpenCl((int) handle);
        }
        int[] words = new int[Descriptors.SAMPLER_WORDS];
        Arrays.setAll(words, index ->
                (int) x.item().run().dispatch().memory().load(handle + (long) index * Integer.BYTES, Integer.BYTES));
        return Descriptors.sampler(words, 0);
    }
}
