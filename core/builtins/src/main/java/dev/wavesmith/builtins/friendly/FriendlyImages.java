package dev.wavesmith.builtins.friendly;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SPIR-V's reads, writes and sizes of images, whose type must be a {@code target("spirv.Image", …)}. */
final class FriendlyImages {
    // The integer parameters of the type
    private static final int DIMENSION = 0;
    private static final int DEPTH = 1;
    private static final int ARRAYED = 2;
    private static final int MULTISAMPLED = 3;
    private static final int ACCESS = 6;

    private static final List<String> ACCESSES = List.of("read_only", "write_only", "read_write");
    private static final List<String> SIZES = List.of("width", "height", "depth");

    private FriendlyImages() {}

    static @Nullable Value of(FriendlyCall call) {
        return switch (call.name) {
            case "ImageRead" -> read(call, call.argument(0), call.argument(1));
            case "ImageSampleExplicitLod" -> sample(call);
            case "ImageWrite" ->
                onImage(
                        call,
                        "write_image" + texel(call, call.argument(2).type(), 3),
                        Type.VOID,
                        call.argument(0),
                        call.argument(1),
                        call.argument(2));
            case "ImageQuerySize", "ImageQuerySizeLod" -> size(call);
            default -> null;
        };
    }

    /** The pair of an image and a sampler goes with its last use. */
    private static @Nullable Value sample(FriendlyCall call) {
        if (!(call.argument(0) instanceof Instruction pair
                && pair.is(Opcode.CALL)
                && pair.argumentCount() == 2
                && pair.callee().name().contains("__spirv_SampledImage"))) {
            return null;
        }
        Value result = read(call, pair.operand(0), pair.operand(1), call.argument(1));
        call.instruction.setOperand(0, call.b.poison(pair.type()));
        if (pair.users().isEmpty()) {
            pair.erase();
        }
        return result;
    }

    private static Value read(FriendlyCall call, Value... arguments) {
        Type texel = call.b.types().scalarOrVector(call.type().scalar(), 4);
        Value channels = onImage(call, "read_image" + texel(call, texel, 2), texel, arguments);
        return call.type().isVector() ? channels : call.b.extractElement(channels, 0);
    }

    /** The name or the mask of image operands may say that integers are unsigned. */
    private static String texel(FriendlyCall call, Type type, int mask) {
        int zeroExtend = 0x2000;
        boolean isUnsigned = call.suffix.startsWith("_Ru")
                || (mask == 3 && call.signature.isUnsigned(2))
                || (mask < call.count() && (call.option(mask, 0) & zeroExtend) != 0);
        return type.scalar() == Type.HALF ? "h" : type.scalar().isFloat() ? "f" : isUnsigned ? "ui" : "i";
    }

    private static Value size(FriendlyCall call) {
        call.expect(call.type().scalar().isInteger());
        int dimensions = parameters(call, call.argument(0)).get(DIMENSION) + 1;
        List<Value> sizes = new ArrayList<>();
        for (int axis = 0; axis < call.type().lanes(); axis++) {
            Value size = axis < dimensions
                    ? onImage(call, "get_image_" + SIZES.get(axis), Type.I32, call.argument(0))
                    : onImage(call, "get_image_array_size", Type.I64, call.argument(0));
            sizes.add(call.b.zextOrTrunc(size, call.type().scalar()));
        }
        return call.type().isVector() ? call.b.vector(sizes) : sizes.getFirst();
    }

    private static List<Integer> parameters(FriendlyCall call, Value image) {
        List<Integer> parameters = image.type() instanceof TargetType type ? type.integerParameters() : List.of();
        call.expect(parameters.size() > ACCESS
                && parameters.get(DIMENSION) < SIZES.size()
                && parameters.get(ACCESS) < ACCESSES.size());
        return parameters;
    }

    private static Value onImage(FriendlyCall call, String builtin, Type result, Value... arguments) {
        List<Integer> parameters = parameters(call, arguments[0]);
        String image = ACCESSES.get(parameters.get(ACCESS)) + " image" + (parameters.get(DIMENSION) + 1) + "d"
                + (parameters.get(ARRAYED) == 1 ? "_array" : "") + (parameters.get(MULTISAMPLED) == 1 ? "_msaa" : "")
                + (parameters.get(DEPTH) == 1 ? "_depth" : "") + "_t";
        return OpenClCalls.call(
                call.b,
                builtin,
                result,
                List.of(arguments),
                i -> i == 0
                        ? image
                        : arguments[i].type() instanceof TargetType
                                ? "sampler_t"
                                : OpenClCalls.spell(arguments[i].type(), i == 2 && builtin.equals("write_imageui")));
    }
}
