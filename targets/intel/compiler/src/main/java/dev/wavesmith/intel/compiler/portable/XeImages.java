package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The image builtins, for images of one, two and three dimensions and arrays of them. The intrinsics take an entry and
 * three coordinates, of which those that an image lacks are poison.
 */
record XeImages(Builder b, Instruction call, Overload overload) {
    /** A layer counts as a coordinate. */
    private static final Map<String, Integer> COORDINATES = Map.of(
            "ocl_image1d",
            1,
            "ocl_image1d_buffer",
            1,
            "ocl_image2d",
            2,
            "ocl_image3d",
            3,
            "ocl_image1d_array",
            2,
            "ocl_image2d_array",
            3);

    private static final int MOST_COORDINATES = 3;
    private static final List<Kind> SIZES = List.of(Kind.IMAGE_WIDTH, Kind.IMAGE_HEIGHT, Kind.IMAGE_DEPTH);

    @Nullable
    Value expand() {
        if (overload.builtin() == Builtin.TRANSLATE_SAMPLER_INITIALIZER) {
            return call.operand(0) instanceof ConstantInt flags && KernelHandles.isSampler((int) flags.signedValue())
                    ? b.intrinsic(Intrinsic.XE_INLINE_SAMPLER, call.type(), b.i32((int) flags.signedValue()))
                    : null;
        }
        String type = overload.signature().parameter(0) instanceof SourceType.Named named ? named.name() : "";
        Integer count = COORDINATES.get(type.replaceFirst("_(ro|wo|rw)$", ""));
        if (count == null || !call.operand(0).type().isPointer()) {
            return null;
        }
        return switch (overload.builtin()) {
            case READ_IMAGE -> read(count, type);
            case WRITE_IMAGE -> call.argumentCount() == 3 ? write(count) : null;
            case GET_IMAGE_WIDTH -> size(0);
            case GET_IMAGE_HEIGHT -> size(1);
            case GET_IMAGE_DEPTH -> size(2);
            case GET_IMAGE_ARRAY_SIZE -> b.zext(property(0, Kind.IMAGE_ARRAY_SIZE), call.type());
            case GET_IMAGE_DIM ->
                b.vector(
                        call.type().lanes() == 2
                                ? List.of(size(0), size(1))
                                : List.of(size(0), size(1), size(2), b.i32(0)));
            case GET_IMAGE_CHANNEL_DATA_TYPE -> property(0, Kind.IMAGE_CHANNEL_DATA_TYPE);
            case GET_IMAGE_CHANNEL_ORDER -> property(0, Kind.IMAGE_CHANNEL_ORDER);
            default -> null;
        };
    }

    /** Which parameter an image is shows only after inlining; see {@link ResolveImageProperties}. */
    private Value property(int argument, Kind kind) {
        Value handle = b.addrSpaceCast(
                call.operand(argument), b.types().pointer(AddressSpaces.SPIR.numberOf(AddressSpaces.Region.CONSTANT)));
        return b.intrinsic(Intrinsic.XE_IMAGE_PROPERTY, Type.I32, handle, b.i32(kind.ordinal()));
    }

    private Value entry(int argument) {
        return property(argument, ResolveImageProperties.ENTRY);
    }

    private Type texel() {
        return b.types().vector(Type.I32, 4);
    }

    private Value size(int axis) {
        return property(0, SIZES.get(axis));
    }

    private List<Value> coordinates(int argument, int count) {
        Value all = call.operand(argument);
        List<Value> coordinates = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            coordinates.add(b.freeze(all.type().isVector() ? b.extractElement(all, index) : all));
        }
        return coordinates;
    }

    private Value access(Intrinsic intrinsic, Type type, List<Value> entries, List<Value> coordinates, Value... data) {
        List<Value> arguments = new ArrayList<>(entries);
        for (int index = 0; index < MOST_COORDINATES; index++) {
            arguments.add(
                    index < coordinates.size() ? b.bitcast(coordinates.get(index), Type.I32) : b.poison(Type.I32));
        }
        arguments.addAll(List.of(data));
        return b.intrinsic(intrinsic, type, arguments.toArray(new Value[0]));
    }

    private @Nullable Value read(int count, String type) {
        Value texel;
        if (call.argumentCount() == 2) {
            Intrinsic load = type.endsWith("_rw") ? Intrinsic.XE_IMAGE_LOAD : Intrinsic.XE_IMAGE_FETCH;
            texel = access(load, texel(), List.of(entry(0)), coordinates(1, count));
        } else if (call.argumentCount() == 3 && call.operand(1).type().isPointer()) {
            List<Value> coordinates = coordinates(2, count);
            int snapped = type.contains("_array") ? count - 1 : count;
            for (int index = 0; index < count; index++) {
                Value given = coordinates.get(index);
                coordinates.set(
                        index,
                        given.type().isInteger() ? b.sitofp(given, Type.FLOAT) : index < snapped ? snap(given) : given);
            }
            texel = access(Intrinsic.XE_IMAGE_SAMPLE, texel(), List.of(entry(0), entry(1)), coordinates);
        } else {
            return null;
        }
        return call.type().scalar() == Type.HALF
                ? b.fptrunc(b.bitcast(texel, call.type().withScalar(Type.FLOAT)), call.type())
                : b.bitcast(texel, call.type());
    }

    /** The sampler rounds a coordinate just below zero to zero, and would miss the border. */
    private Value snap(Value coordinate) {
        Value property = property(1, Kind.SAMPLER_SNAP_WA);
        Value isOutside = b.and(b.icmp(Predicate.NE, property, 0), b.fcmp(Predicate.FOLT, coordinate, b.f32(0)));
        return b.select(isOutside, b.f32(-1), coordinate);
    }

    private Value write(int count) {
        Value texel = call.operand(2);
        texel = texel.type().scalar() == Type.HALF ? b.fpext(texel, texel.type().withScalar(Type.FLOAT)) : texel;
        return access(
                Intrinsic.XE_IMAGE_STORE,
                Type.VOID,
                List.of(entry(0)),
                coordinates(1, count),
                b.bitcast(texel, texel()));
    }
}
