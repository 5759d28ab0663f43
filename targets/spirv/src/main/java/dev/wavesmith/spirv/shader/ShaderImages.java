package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Dim;
import dev.wavesmith.spirv.grammar.Enumerants.ImageFormat;
import dev.wavesmith.spirv.grammar.ImageOperands;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.reflection.Reflection;
import dev.wavesmith.spirv.vulkan.ImageOperation;
import dev.wavesmith.spirv.vulkan.Primitive;
import dev.wavesmith.spirv.vulkan.ShaderLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One kernel's images. Each has a variable for every texel type that it is used with, all at its one binding. */
final class ShaderImages {
    private static final int CHANNELS = 4;
    private static final int SAMPLED = 1;
    private static final int STORAGE = 2;

    private final ShaderValues values;
    private final SpirvCode code;
    private final ModuleBuilder module;
    private final ShaderLayout.Kernel kernel;
    private final Id entry;
    private final Map<Key, Id> variables = new HashMap<>();

    private record Key(Reflection.Binding binding, SpirvType channel) {}

    ShaderImages(ShaderValues values, ShaderLayout.Kernel kernel, Id entry) {
        this.values = values;
        this.code = values.code();
        this.module = code.module();
        this.kernel = kernel;
        this.entry = entry;
    }

    @Nullable
    Id translate(ImageOperation operation, Primitive primitive) {
        Reflection.Binding binding = Objects.requireNonNull(kernel.bindingOf(operation.binding()));
        SpirvType channel = operation.texels() == ImageOperation.Texels.FLOAT
                ? code.types().floating(Float.SIZE)
                : code.types().i32();
        Id variable = variables.computeIfAbsent(new Key(binding, channel), this::declare);
        Id image = code.value(Op.Load, variable.type().pointee(), variable);
        boolean hasLevels = !binding.isStorage() && binding.view().dim() != Dim.Buffer;
        if (primitive == Primitive.IMAGE_SIZE) {
            return size(operation, image, hasLevels);
        }
        Instruction call = operation.call();
        SpirvType texel = channel.times(CHANNELS);
        Id position = position(operation);
        if (primitive == Primitive.IMAGE_WRITE) {
            module.requirements().require(Capability.StorageImageWriteWithoutFormat);
            code.effect(Op.ImageWrite, image, position, values.value(call.operand(call.argumentCount() - 1), texel));
            operands(operation, ImageOperands.NonPrivateTexel);
            return null;
        }
        if (binding.isStorage()) {
            module.requirements().require(Capability.StorageImageReadWithoutFormat);
        }
        Id result = code.value(binding.isStorage() ? Op.ImageRead : Op.ImageFetch, texel, image, position);
        operands(
                operation,
                binding.isStorage()
                        ? ImageOperands.NonPrivateTexel
                        : hasLevels ? ImageOperands.Lod : ImageOperands.None);
        if (hasLevels) {
            code.append(code.constants().i32(0));
        }
        return channel.holdsFloats() ? code.value(Op.Bitcast, values.typeOf(call), result) : result;
    }

    private Id size(ImageOperation operation, Id image, boolean hasLevels) {
        module.requirements().require(Capability.ImageQuery);
        SpirvType type = code.types().i32().times(operation.view().coordinates());
        Id sizes = hasLevels
                ? code.value(Op.ImageQuerySizeLod, type, image, code.constants().i32(0))
                : code.value(Op.ImageQuerySize, type, image);
        return type.isVector()
                ? code.extract(sizes, Primitive.literal(operation.call(), ImageOperation.FIRST_ARGUMENT))
                : sizes;
    }

    private Id position(ImageOperation operation) {
        Id[] indices = new Id[operation.view().coordinates()];
        Arrays.setAll(indices, axis -> values.value(operation.call().operand(ImageOperation.FIRST_ARGUMENT + axis)));
        return indices.length == 1
                ? indices[0]
                : code.value(Op.CompositeConstruct, code.types().i32().times(indices.length), indices);
    }

    private void operands(ImageOperation operation, ImageOperands first) {
        ImageOperands extension = switch (operation.texels()) {
            case FLOAT -> ImageOperands.None;
            case SIGNED -> ImageOperands.SignExtend;
            case UNSIGNED -> ImageOperands.ZeroExtend;
        };
        code.last().word(first.value() | extension.value());
    }

    private Id declare(Key key) {
        Reflection.Binding binding = key.binding();
        Dim dim = binding.view().dim();
        if (binding.isStorage() && dim.axes() == 1) {
            module.requirements().require(dim == Dim.Buffer ? Capability.ImageBuffer : Capability.Image1D);
        }
        List<Integer> literals = List.of(
                dim.value(),
                0,
                binding.view().isArray() ? 1 : 0,
                0,
                binding.isStorage() ? STORAGE : SAMPLED,
                ImageFormat.Unknown.value());
        SpirvType type = code.types().of(Op.TypeImage, List.of(key.channel()), literals);
        Id variable = code.constants().variable(type, StorageClass.UniformConstant, null);
        module.decorate(variable.number(), Decoration.DescriptorSet, 0);
        module.decorate(variable.number(), Decoration.Binding, binding.number());
        module.references().add(entry.number(), variable);
        return variable;
    }
}
