package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SamplerFlags;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.optimizer.legalize.Words;
import dev.wavesmith.spirv.assemble.ImageShape;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The image builtins. A sampler is only its flags: the shader finds the texels and blends them itself, by the formulas
 * of the OpenCL specification. Vulkan's samplers cannot count texels in arrays or in three dimensions, cannot blend
 * every format, and have one border colour whatever the channels. A constant sampler leaves only its own code.
 */
final class ShaderImageFunctions {
    private static final int CHANNELS = 4;

    /** The channel orders whose border is opaque: R, RG, RGB, luminance, depth and sRGB. */
    private static final List<Integer> WITHOUT_ALPHA = List.of(0x10B0, 0x10B2, 0x10B4, 0x10B9, 0x10BD, 0x10BF);

    private final Builder b;
    private final Instruction call;
    private final Overload overload;
    private final Reflection.View view;
    private final ImageOperation.Texels texels;
    private final boolean isConstant;

    private ShaderImageFunctions(
            Builder b, Instruction call, Overload overload, Reflection.View view, boolean isConstant) {
        this.b = b;
        this.call = call;
        this.overload = overload;
        this.view = view;
        this.isConstant = isConstant;
        texels = switch (overload.element()) {
            case INT -> ImageOperation.Texels.SIGNED;
            case UINT -> ImageOperation.Texels.UNSIGNED;
            default -> ImageOperation.Texels.FLOAT;
        };
    }

    /** Null for images with several samples, and for mipmaps. */
    static @Nullable Value expand(Builder b, Instruction call, Overload overload) {
        if (overload.builtin() == Builtin.TRANSLATE_SAMPLER_INITIALIZER) {
            return call.type().isPointer() ? b.intToPtr(b.zext(call.operand(0), Type.I64), call.type()) : null;
        }
        if (!(overload.signature().parameter(0) instanceof SourceType.Named named)
                || !call.operand(0).type().isPointer()) {
            return null;
        }
        ImageShape shape = ImageShape.named(named.name());
        Reflection.View view = shape.isMultisampled() ? null : Reflection.View.of(shape.dim(), shape.isArray());
        return view == null
                ? null
                : new ShaderImageFunctions(b, call, overload, view, named.name().endsWith("_ro")).expand();
    }

    private @Nullable Value expand() {
        int count = call.argumentCount();
        return switch (overload.builtin()) {
            case READ_IMAGE ->
                count > 3 || !isPosition(count - 1) ? null : asResult(count == 2 ? read(position(1)) : sample());
            case WRITE_IMAGE -> count == 3 && isPosition(1) ? write() : null;
            case GET_IMAGE_WIDTH -> size(0);
            case GET_IMAGE_HEIGHT -> size(1);
            case GET_IMAGE_DEPTH -> size(2);
            case GET_IMAGE_ARRAY_SIZE -> b.zextOrTrunc(size(view.coordinates() - 1), call.type());
            case GET_IMAGE_DIM ->
                b.vector(
                        call.type().lanes() == 2
                                ? List.of(size(0), size(1))
                                : List.of(size(0), size(1), size(2), b.i32(0)));
            case GET_IMAGE_CHANNEL_ORDER -> channelOrder();
            case GET_IMAGE_CHANNEL_DATA_TYPE -> b.lshr(word(0), Short.SIZE);
            default -> null;
        };
    }

    private boolean isPosition(int argument) {
        Type type = call.operand(argument).type();
        boolean mayBeFloat = argument == 2;
        return type.lanes() >= view.coordinates()
                && (type.scalar() == Type.I32 || (mayBeFloat && type.scalar() == Type.FLOAT));
    }

    private List<Value> position(int argument) {
        return Arrays.asList(Words.lanes(b, call.operand(argument))).subList(0, view.coordinates());
    }

    /** An image of depths has one channel. */
    private Value asResult(Value bits) {
        Value texel = texels == ImageOperation.Texels.FLOAT ? b.bitcast(bits, channels(Type.FLOAT)) : bits;
        Value wanted = call.type().isVector() ? texel : b.extractElement(texel, 0);
        return call.type().scalar() == Type.HALF
                ? b.fptrunc(wanted, wanted.type().withScalar(Type.HALF))
                : wanted;
    }

    private Value read(List<Value> position) {
        return emit(isConstant ? Primitive.IMAGE_FETCH : Primitive.IMAGE_READ, channels(Type.I32), padded(position));
    }

    private @Nullable Value write() {
        Value given = call.operand(2);
        Value texel = given.type().isVector() ? given : b.vector(Collections.nCopies(CHANNELS, given));
        Value wide = texel.type() == channels(Type.HALF) ? b.fpext(texel, channels(Type.FLOAT)) : texel;
        if (wide.type() != channels(Type.FLOAT) && wide.type() != channels(Type.I32)) {
            return null;
        }
        List<Value> arguments = padded(position(1));
        arguments.add(b.bitcast(wide, channels(Type.I32)));
        return emit(Primitive.IMAGE_WRITE, Type.VOID, arguments);
    }

    private Value sample() {
        List<Value> given = position(2);
        if (given.getFirst().type().isInteger()) {
            return texelAt(given);
        }
        List<Value> scaled = new ArrayList<>();
        List<Value> nearest = new ArrayList<>();
        for (int axis = 0; axis < view.dim().axes(); axis++) {
            scaled.add(inTexels(given.get(axis), axis));
            nearest.add(toIndex(floor(scaled.getLast()), axis));
        }
        if (view.isArray()) {
            nearest.add(toIndex(
                    b.intrinsic(Intrinsic.RINT, Type.FLOAT, given.getLast()),
                    view.dim().axes()));
        }
        Value picked = texelAt(nearest);
        if (texels != ImageOperation.Texels.FLOAT) {
            return picked;
        }
        return Flow.valueIf(
                b,
                call,
                has(SamplerFlags.LINEAR),
                "linear",
                picked,
                () -> b.bitcast(blend(scaled, nearest, 0), picked.type()));
    }

    /** Blends along the axes from one on, at the indices that {@code position} has for the others. */
    private Value blend(List<Value> scaled, List<Value> position, int axis) {
        if (axis == scaled.size()) {
            return b.bitcast(texelAt(position), channels(Type.FLOAT));
        }
        Value shifted = b.fsub(scaled.get(axis), b.f32(0.5f));
        Value below = floor(shifted);
        Value weight = b.vector(Collections.nCopies(CHANNELS, b.fsub(shifted, below)));
        List<Value> moved = new ArrayList<>(position);
        Value index = toIndex(below, axis);
        moved.set(axis, index);
        Value first = blend(scaled, moved, axis + 1);
        moved.set(axis, b.add(index, 1));
        Value second = blend(scaled, moved, axis + 1);
        Value mixed = b.fadd(b.fmul(first, b.fsub(b.floating(weight.type(), 1), weight)), b.fmul(second, weight));
        // A texel without weight must not count, even if it is infinite.
        return b.select(b.fcmp(Predicate.FOGT, weight, b.zero(weight.type())), mixed, first);
    }

    private Value inTexels(Value coordinate, int axis) {
        Value even = b.fmul(b.intrinsic(Intrinsic.RINT, Type.FLOAT, b.fmul(coordinate, b.f32(0.5f))), b.f32(2));
        Value folded = b.select(
                addresses(SamplerFlags.MIRRORED_REPEAT), FloatIntrinsics.abs(b, b.fsub(coordinate, even)), coordinate);
        Value wrapped = b.select(addresses(SamplerFlags.REPEAT), b.fsub(coordinate, floor(coordinate)), folded);
        return b.select(has(SamplerFlags.NORMALIZED), b.fmul(wrapped, b.sitofp(size(axis), Type.FLOAT)), coordinate);
    }

    /** A whole number as an index. Far outside the image, it and the next are both still outside. */
    private Value toIndex(Value whole, int axis) {
        Value raised = b.intrinsic(Intrinsic.MAXNUM, Type.FLOAT, whole, b.f32(-2));
        return b.fptosi(b.intrinsic(Intrinsic.MINNUM, Type.FLOAT, raised, b.sitofp(size(axis), Type.FLOAT)), Type.I32);
    }

    /** The texel at indices that may lie outside the image; under {@code REPEAT}, by less than its size. */
    private Value texelAt(List<Value> position) {
        List<Value> inside = new ArrayList<>();
        Value isOutside = b.bool(false);
        for (int axis = 0; axis < position.size(); axis++) {
            Value index = position.get(axis);
            Value size = size(axis);
            Value clamped = b.intrinsic(
                    Intrinsic.SMIN, Type.I32, b.intrinsic(Intrinsic.SMAX, Type.I32, index, b.i32(0)), b.add(size, -1));
            if (axis < view.dim().axes()) {
                Value leaves = b.icmp(Predicate.NE, index, clamped);
                isOutside = b.or(isOutside, leaves);
                clamped = b.select(
                        b.and(leaves, addresses(SamplerFlags.REPEAT)), b.sub(b.add(size, -1), clamped), clamped);
            }
            inside.add(clamped);
        }
        return b.select(b.and(isOutside, addresses(SamplerFlags.CLAMP)), border(), read(inside));
    }

    private Value border() {
        Value isOpaque = b.bool(false);
        for (int order : WITHOUT_ALPHA) {
            isOpaque = b.or(isOpaque, b.icmp(Predicate.EQ, channelOrder(), order));
        }
        int one = texels == ImageOperation.Texels.FLOAT ? Float.floatToRawIntBits(1) : 1;
        return b.insertElement(b.zero(channels(Type.I32)), b.select(isOpaque, b.i32(one), b.i32(0)), CHANNELS - 1);
    }

    private Value has(int flag) {
        return b.icmp(Predicate.NE, b.and(word(1), flag), 0);
    }

    private Value addresses(int mode) {
        return b.icmp(Predicate.EQ, b.and(word(1), SamplerFlags.ADDRESSING), mode);
    }

    private Value channelOrder() {
        return b.and(word(0), 0xFFFF);
    }

    /** What a handle carries. SPIR 1.2 passes a sampler as just that. */
    private Value word(int argument) {
        Value handle = call.operand(argument);
        return b.zextOrTrunc(handle.type().isPointer() ? b.ptrToInt(handle, Type.I64) : handle, Type.I32);
    }

    private Value size(int axis) {
        return axis < view.coordinates() ? emit(Primitive.IMAGE_SIZE, Type.I32, List.of(b.i32(axis))) : b.i32(1);
    }

    private List<Value> padded(List<Value> position) {
        List<Value> all = new ArrayList<>(position);
        all.addAll(Collections.nCopies(ImageOperation.COORDINATES - position.size(), b.i32(0)));
        return all;
    }

    private Value emit(Primitive primitive, Type type, List<Value> arguments) {
        Value handle = b.addrSpaceCast(call.operand(0), b.types().pointer(SpirSpace.GLOBAL));
        return ImageOperation.emit(b, primitive, type, handle, view, texels, arguments);
    }

    private Value floor(Value x) {
        return b.intrinsic(Intrinsic.FLOOR, Type.FLOAT, x);
    }

    private Type channels(Type lane) {
        return b.types().vector(lane, CHANNELS);
    }
}
