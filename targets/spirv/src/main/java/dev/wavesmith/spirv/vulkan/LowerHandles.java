package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.spirv.assemble.ImageShape;
import dev.wavesmith.spirv.grammar.Enumerants.AccessQualifier;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.List;

/**
 * Makes images, samplers and events global pointers that point at nothing, and notes which parameters of the kernels
 * they were. The low word of such a pointer is an image's format or a sampler's flags.
 */
public final class LowerHandles implements ModulePass {
    private final ShaderLayout layout;

    public LowerHandles(ShaderLayout layout) {
        this.layout = layout;
    }

    @Override
    public void run(IrModule module) {
        for (Function function : module.functions()) {
            if (function.isKernel() && !function.isDeclaration()) {
                function.arguments().forEach(argument -> classify(argument, layout.of(function)));
            }
            FunctionType type = lowered(module, function.functionType());
            boolean changes = type != function.functionType();
            if (changes) {
                function.setValueType(type);
            }
            if (!function.isDeclaration() && (changes || function.mayHaveType(TargetType.class::isInstance))) {
                function.instructions().forEach(LowerHandles::retype);
            }
        }
    }

    private static void classify(Argument argument, ShaderLayout.Kernel kernel) {
        Function function = argument.function();
        String name =
                argument.type() instanceof TargetType type ? type.name() : stated(argument, "kernel_arg_base_type");
        if (name.equals("spirv.Sampler")
                || (name.equals("sampler_t") && argument.type().isPointer())) {
            kernel.samplers.add(argument.index());
        } else if (argument.type() instanceof TargetType
                || (argument.type().isPointer() && name.matches("image[123]d\\w*_t"))) {
            ImageShape shape = argument.type() instanceof TargetType type
                    ? ImageShape.of(type.integerParameters())
                    : ImageShape.named(name);
            Reflection.View view =
                    shape == null || shape.isMultisampled() ? null : Reflection.View.of(shape.dim(), shape.isArray());
            if (shape == null || view == null || name.equals("spirv.SampledImage")) {
                throw function.error("a kernel for Vulkan cannot take a " + argument.type());
            }
            boolean isStorage = shape.access() != AccessQualifier.ReadOnly
                    || stated(argument, "kernel_arg_access_qual").contains("write");
            kernel.bindings.add(new Reflection.Binding(argument.index(), isStorage, view));
        }
    }

    /** What a kernel's metadata says of a parameter, which before target types was all that told an image. */
    private static String stated(Argument argument, String kind) {
        MetadataNode list = argument.function().metadata(kind);
        return list != null && argument.index() < list.operandCount() ? list.string(argument.index()) : "";
    }

    private static void retype(Instruction instruction) {
        IrModule module = instruction.module();
        instruction.setType(lowered(module, instruction.type()));
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Constant blank && blank.type() instanceof TargetType) {
                instruction.setOperand(index, module.constants().zero(lowered(module, blank.type())));
            }
        }
        if (instruction.is(Opcode.CALL)) {
            instruction.setSourceType(lowered(module, instruction.functionType()));
        } else if (instruction.is(Opcode.ALLOCA)) {
            instruction.setSourceType(lowered(module, instruction.sourceType()));
        }
    }

    private static FunctionType lowered(IrModule module, FunctionType type) {
        List<Type> parameters = type.parameters().stream()
                .map(parameter -> lowered(module, parameter))
                .toList();
        return module.types().function(lowered(module, type.returnType()), parameters, type.isVariadic());
    }

    private static Type lowered(IrModule module, Type type) {
        return type instanceof TargetType ? module.types().pointer(SpirSpace.GLOBAL) : type;
    }
}
