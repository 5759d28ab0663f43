package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SamplerFlags;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ImageShape;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Dim;
import dev.wavesmith.spirv.grammar.Enumerants.SamplerFilterMode;
import dev.wavesmith.spirv.grammar.ImageOperands;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reading, writing and measuring images, and the samplers that read them. */
final class ImageBuiltins {
    private static final int TEXEL_LANES = 4;

    // OpenCL C numbers channel orders and types from these, and SPIR-V from zero.
    private static final int FIRST_CHANNEL_ORDER = 0x10B0;
    private static final int FIRST_CHANNEL_TYPE = 0x10D0;

    private ImageBuiltins() {}

    static @Nullable Id lower(BuiltinCall call, Overload overload) {
        SpirvCode code = call.code();
        return switch (overload.builtin()) {
            case TRANSLATE_SAMPLER_INITIALIZER -> sampler(call, 0);
            case READ_IMAGE -> hasSampler(call) ? sample(call, overload) : read(call, overload);
            case WRITE_IMAGE -> write(call, overload);
            case GET_IMAGE_WIDTH -> size(call, 0);
            case GET_IMAGE_HEIGHT -> size(call, 1);
            case GET_IMAGE_DEPTH -> size(call, 2);
            case GET_IMAGE_ARRAY_SIZE -> size(call, shape(call).axes());
            case GET_IMAGE_DIM -> dimensions(call);
            case GET_IMAGE_CHANNEL_ORDER -> code.binary(Op.IAdd, query(call, Op.ImageQueryOrder), FIRST_CHANNEL_ORDER);
            case GET_IMAGE_CHANNEL_DATA_TYPE ->
                code.binary(Op.IAdd, query(call, Op.ImageQueryFormat), FIRST_CHANNEL_TYPE);
            case GET_IMAGE_NUM_SAMPLES -> query(call, Op.ImageQuerySamples);
            default -> query(call, Op.ImageQueryLevels);
        };
    }

    /** The first argument's image combined with the second's sampler. */
    static Id sampledImage(BuiltinCall call) {
        Id image = image(call);
        SpirvType type = call.types().of(Op.TypeSampledImage, List.of(image.type()), List.of());
        return call.code().value(Op.SampledImage, type, image, sampler(call, 1));
    }

    private static boolean hasSampler(BuiltinCall call) {
        return call.argument(1).type().is(Op.TypeSampler)
                || (call.signature().parameter(1) instanceof SourceType.Named named
                        && named.name().endsWith("sampler"));
    }

    /** SPIR 1.2 passes a literal sampler as its flags, or loads those from a constant. */
    private static Id sampler(BuiltinCall call, int index) {
        SpirvType type = call.types().simple(Op.TypeSampler);
        Value source = call.source(index);
        if (source instanceof Instruction load
                && load.is(Opcode.LOAD)
                && load.pointer() instanceof GlobalVariable global
                && global.isConstant()
                && global.initializer() instanceof ConstantInt contents) {
            source = contents;
        }
        if (!(source instanceof ConstantInt constant)) {
            return call.argument(index, type);
        }
        int flags = (int) constant.unsignedValue();
        int addressing = (flags & SamplerFlags.ADDRESSING) >> 1;
        if (OperandKind.SAMPLER_ADDRESSING_MODE.find(addressing) == null) {
            throw new Unsupported(flags + " is not a valid sampler");
        }
        SamplerFilterMode filter =
                (flags & SamplerFlags.LINEAR) != 0 ? SamplerFilterMode.Linear : SamplerFilterMode.Nearest;
        return call.constants()
                .shared(Op.ConstantSampler, type, addressing, flags & SamplerFlags.NORMALIZED, filter.value());
    }

    private static Id sample(BuiltinCall call, Overload overload) {
        SpirvType type = call.resultType();
        Id coordinates = call.argument(2);
        Id[] detail = call.argumentsFrom(3);
        Id sampled = sampledImage(call);
        Id texel = call.code().value(Op.ImageSampleExplicitLod, type.scalar().times(TEXEL_LANES), sampled, coordinates);
        if (detail.length == 0) {
            operands(
                    call,
                    overload,
                    ImageOperands.Lod,
                    call.constants().zero(call.types().floating(Float.SIZE)));
        } else {
            call.requirements().require(Capability.ImageMipmap);
            operands(call, overload, detail.length == 1 ? ImageOperands.Lod : ImageOperands.Grad, detail);
        }
        return type.isVector() ? texel : call.code().extract(texel, 0);
    }

    private static Id read(BuiltinCall call, Overload overload) {
        call.expect(call.count() == (shape(call).isMultisampled() ? 3 : 2));
        Id[] sample = call.argumentsFrom(2);
        Id texel = call.code().value(Op.ImageRead, call.resultType(), image(call), call.argument(1));
        operands(call, overload, sample.length == 0 ? ImageOperands.None : ImageOperands.Sample, sample);
        return texel;
    }

    private static @Nullable Id write(BuiltinCall call, Overload overload) {
        if (call.count() > 3 && !(call.source(2) instanceof ConstantInt level && level.isZero())) {
            throw new Unsupported("core SPIR-V can write only the first level of a mipmap");
        }
        call.emit(Op.ImageWrite, image(call), call.argument(1), call.argument(call.count() - 1));
        operands(call, overload, ImageOperands.None);
        return null;
    }

    /** Integer types have no sign, so from version 1.4 on an operand tells unsigned texels from signed ones. */
    private static void operands(BuiltinCall call, Overload overload, ImageOperands kind, Id... values) {
        boolean isUnsigned =
                overload.element().isUnsigned() && call.requirements().allows(ImageOperands.ZeroExtend);
        int mask = kind.value() | (isUnsigned ? ImageOperands.ZeroExtend.value() : 0);
        if (mask != 0) {
            call.code().last().word(mask);
            call.code().append(values);
        }
    }

    private static Id size(BuiltinCall call, int index) {
        Id sizes = sizes(call);
        call.expect(index < sizes.type().lanes());
        return sizes.type().isVector() ? call.code().extract(sizes, index) : sizes;
    }

    /** The width and height, or for three axes the width, height, depth and zero. */
    private static Id dimensions(BuiltinCall call) {
        Id sizes = sizes(call);
        SpirvType type = call.resultType();
        call.expect(sizes.type().isVector() && (type.lanes() == 2 || type.lanes() == TEXEL_LANES));
        if (sizes.type() == type) {
            return sizes;
        }
        Id result = call.code()
                .value(Op.VectorShuffle, type, sizes, call.constants().zero(sizes.type()));
        for (int lane = 0; lane < type.lanes(); lane++) {
            call.code().last().word(lane);
        }
        return result;
    }

    private static Id sizes(BuiltinCall call) {
        ImageShape shape = shape(call);
        call.expect(call.resultType().holdsIntegers());
        SpirvType type = call.resultType().scalar().times(shape.axes() + (shape.isArray() ? 1 : 0));
        return shape.dim() == Dim.Buffer || shape.isMultisampled()
                ? call.code().value(Op.ImageQuerySize, type, image(call))
                : call.code()
                        .value(
                                Op.ImageQuerySizeLod,
                                type,
                                image(call),
                                call.constants().i32(0));
    }

    private static Id query(BuiltinCall call, Op op) {
        return call.code().value(op, call.types().i32(), image(call));
    }

    private static ImageShape shape(BuiltinCall call) {
        return ImageShape.of(image(call).type());
    }

    private static Id image(BuiltinCall call) {
        Id image = call.argument(0);
        call.expect(image.type().is(Op.TypeImage));
        return image;
    }
}
