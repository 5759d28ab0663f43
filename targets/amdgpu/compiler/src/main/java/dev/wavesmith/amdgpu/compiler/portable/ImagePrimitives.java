package dev.wavesmith.amdgpu.compiler.portable;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The image builtins, for images of one, two and three dimensions and arrays of them. A handle points at the hardware's
 * descriptor.
 */
record ImagePrimitives(Builder b, Instruction call, Overload overload, Target target) {
    private static final int IMAGE_WORDS = 8;
    private static final int SAMPLER_WORDS = 4;
    private static final int ALL_CHANNELS = 0xf;

    // The fields of sampler_t.
    private static final int NORMALIZED = 1;
    private static final int ADDRESSING_SHIFT = 1;
    private static final int LINEAR = 0x20;

    /** The hardware's clamp mode for none, clamp to edge, clamp to border, repeat and mirrored repeat. */
    private static final List<Integer> CLAMP_MODES = List.of(6, 2, 6, 0, 1);

    // The fields of a sampler's descriptor, in its words 0, 1 and 2.
    private static final int CLAMP_ON_ALL_AXES = 1 | 1 << 3 | 1 << 6;
    private static final int FORCE_UNNORMALIZED = 1 << 15;
    private static final int ANY_LEVEL = 0xfff << 12;
    private static final int BILINEAR = 1 << 20 | 1 << 22;
    private static final int LINEAR_IN_DEPTH = 2 << 24;

    /** {@code suffix} is the intrinsics' name for it. A layer counts as a coordinate. */
    private record Shape(String suffix, int coordinates, boolean isArray) {}

    private static final Map<String, Shape> SHAPES = Map.of(
            "ocl_image1d", new Shape("1d", 1, false),
            "ocl_image2d", new Shape("2d", 2, false),
            "ocl_image3d", new Shape("3d", 3, false),
            "ocl_image1d_array", new Shape("1darray", 2, true),
            "ocl_image2d_array", new Shape("2darray", 3, true));

    @Nullable
    Value expand() {
        if (overload.builtin() == Builtin.TRANSLATE_SAMPLER_INITIALIZER) {
            return call.operand(0) instanceof ConstantInt bits ? sampler((int) bits.signedValue()) : null;
        }
        Shape shape = overload.signature().parameter(0) instanceof SourceType.Named named
                ? SHAPES.get(named.name().replaceFirst("_(ro|wo|rw)$", ""))
                : null;
        if (shape == null || !call.operand(0).type().isPointer() || overload.element() == SourceType.Scalar.HALF) {
            return null;
        }
        return switch (overload.builtin()) {
            case READ_IMAGE ->
                call.argumentCount() == 2
                        ? load(shape)
                        : call.argumentCount() == 3 && call.operand(1).type().isPointer() ? sample(shape) : null;
            case WRITE_IMAGE -> call.argumentCount() == 3 ? store(shape) : null;
            case GET_IMAGE_WIDTH -> size(shape, 0);
            case GET_IMAGE_HEIGHT -> size(shape, 1);
            case GET_IMAGE_DEPTH -> size(shape, 2);
            case GET_IMAGE_ARRAY_SIZE -> b.zext(size(shape, shape.coordinates - 1), call.type());
            case GET_IMAGE_DIM ->
                b.vector(
                        call.type().lanes() == 2
                                ? List.of(size(shape, 0), size(shape, 1))
                                : List.of(size(shape, 0), size(shape, 1), size(shape, 2), b.i32(0)));
            default -> null;
        };
    }

    private @Nullable Value sampler(int bits) {
        int addressing = (bits >> ADDRESSING_SHIFT) & 7;
        if (addressing >= CLAMP_MODES.size()) {
            return null;
        }
        String name = "wavesmith.sampler." + bits;
        GlobalVariable descriptor = b.module().variable(name);
        if (descriptor == null) {
            int first = CLAMP_MODES.get(addressing) * CLAMP_ON_ALL_AXES
                    | ((bits & NORMALIZED) == 0 ? FORCE_UNNORMALIZED : 0);
            Constant words = b.constants()
                    .vector(List.of(
                            b.i32(first),
                            b.i32(ANY_LEVEL),
                            b.i32((bits & LINEAR) == 0 ? 0 : BILINEAR | LINEAR_IN_DEPTH),
                            b.i32(0)));
            descriptor = b.module().addVariable(name, words.type(), AmdgpuSpace.CONSTANT);
            descriptor.setLinkage(Linkage.PRIVATE);
            descriptor.setConstant(true);
            descriptor.setInitializer(words);
        }
        return descriptor;
    }

    private Value load(Shape shape) {
        return b.bitcast(
                access(
                        "load." + shape.suffix + ".v4f32.i32.v8i32",
                        texel(),
                        List.of(),
                        coordinates(1, shape),
                        List.of()),
                call.type());
    }

    private Value store(Shape shape) {
        return access(
                "store." + shape.suffix + ".v4f32.i32.v8i32",
                Type.VOID,
                List.of(b.bitcast(call.operand(2), texel())),
                coordinates(1, shape),
                List.of());
    }

    /** The hardware rounds a coordinate to a few fraction bits first, which may pick the wrong nearest texel. */
    private Value sample(Shape shape) {
        Value sampler = descriptor(1, SAMPLER_WORDS);
        Value isUnnormalized = b.icmp(Predicate.NE, b.and(b.extractElement(sampler, 0), FORCE_UNNORMALIZED), 0);
        Value picksTexel =
                b.and(isUnnormalized, b.icmp(Predicate.EQ, b.and(b.extractElement(sampler, 2), BILINEAR), 0));
        List<Value> coordinates = coordinates(2, shape);
        for (int i = 0; i < coordinates.size(); i++) {
            Value given = coordinates.get(i);
            if (given.type().isInteger()) {
                coordinates.set(i, b.sitofp(given, Type.FLOAT));
            } else if (shape.isArray && i == coordinates.size() - 1) {
                coordinates.set(i, b.intrinsic(Intrinsic.RINT, Type.FLOAT, given));
            } else {
                coordinates.set(i, b.select(picksTexel, b.intrinsic(Intrinsic.FLOOR, Type.FLOAT, given), given));
            }
        }
        // gfx90a has only the plain sample, which takes the first level of an image without mipmaps too.
        boolean hasOnlyPlain = GpuOpcode.IMAGE_SAMPLE.existsOn(target) && !GpuOpcode.IMAGE_SAMPLE_LZ.existsOn(target);
        return b.bitcast(
                access(
                        (hasOnlyPlain ? "sample." : "sample.lz.") + shape.suffix + ".v4f32.f32.v8i32.v4i32",
                        texel(),
                        List.of(),
                        coordinates,
                        List.of(sampler, b.bool(false))),
                call.type());
    }

    private Value size(Shape shape, int axis) {
        Value sizes = access(
                "getresinfo." + shape.suffix + ".v4f32.i32.v8i32", texel(), List.of(), List.of(b.i32(0)), List.of());
        return b.bitcast(b.extractElement(sizes, axis), Type.I32);
    }

    private Value access(String operation, Type type, List<Value> data, List<Value> coordinates, List<Value> sampling) {
        List<Value> arguments = new ArrayList<>(data);
        arguments.add(b.i32(ALL_CHANNELS));
        arguments.addAll(coordinates);
        arguments.add(descriptor(0, IMAGE_WORDS));
        arguments.addAll(sampling);
        // No report of failures, and the default cache policy.
        arguments.addAll(List.of(b.i32(0), b.i32(0)));
        return b.call("llvm.amdgcn.image." + operation, type, arguments.toArray(new Value[0]));
    }

    private List<Value> coordinates(int argument, Shape shape) {
        Value all = call.operand(argument);
        List<Value> coordinates = new ArrayList<>();
        for (int i = 0; i < shape.coordinates; i++) {
            coordinates.add(all.type().isVector() ? b.extractElement(all, i) : all);
        }
        return coordinates;
    }

    private Value descriptor(int argument, int words) {
        return b.load(b.types().vector(Type.I32, words), call.operand(argument), Integer.BYTES);
    }

    private Type texel() {
        return b.types().vector(Type.FLOAT, 4);
    }
}
