package dev.wavesmith.run.interpreter;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.Names;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Run;
import org.jspecify.annotations.Nullable;

/** Reads what a launch has to know from a kernel's parameters, attributes and OpenCL metadata. */
public final class KernelSignatures {
    /** That of every GPU here. */
    private static final int MAXIMUM_GROUP_SIZE = 1024;

    /** Far more than any runtime passes; the bytes of a value are allocated before the kernel starts. */
    private static final int MAXIMUM_VALUE_SIZE = 1 << 20;

    private static final int NARROW_WAVE = 32;
    private static final int WIDE_WAVE = 64;

    private KernelSignatures() {}

    /** The kernel that {@link #of} gives this name; null if there is none. */
    public static @Nullable Function kernelNamed(IrModule module, String name) {
        for (Function function : module.definitions()) {
            if (function.isKernel() && Names.toText(function.name()).equals(name)) {
                return function;
            }
        }
        return null;
    }

    public static Signature of(Function kernel) {
        MetadataNode sizes = kernel.metadata("reqd_work_group_size");
        Extent required = sizes == null || sizes.operandCount() != 3
                ? null
                : new Extent((int) sizes.integer(0, 1), (int) sizes.integer(1, 1), (int) sizes.integer(2, 1));
        return new Signature(
                Names.toText(kernel.name()),
                kernel.arguments().stream().map(KernelSignatures::parameter).toList(),
                required,
                groupSizeBound(kernel, 1, MAXIMUM_GROUP_SIZE));
    }

    /** The fewest work-items that the kernel may be given in a group. */
    public static int minimumGroupSize(Function kernel) {
        return groupSizeBound(kernel, 0, 1);
    }

    private static int groupSizeBound(Function kernel, int index, int otherwise) {
        String[] bounds = String.valueOf(kernel.attributes().value("amdgpu-flat-work-group-size"))
                .split(",", -1);
        boolean isGiven = bounds.length == 2 && bounds[index].strip().matches("\\d{1,4}");
        return isGiven ? Math.clamp(Integer.parseInt(bounds[index].strip()), 1, MAXIMUM_GROUP_SIZE) : otherwise;
    }

    /** The size that the kernel asks for; else 32 for SPIR, and for AMDGPU 64. */
    static int subGroupSize(Function kernel) {
        MetadataNode required = kernel.metadata("intel_reqd_sub_group_size");
        if (required != null && required.operandCount() == 1) {
            return Math.clamp(required.integer(0, NARROW_WAVE), 1, WIDE_WAVE);
        }
        boolean isNarrow =
                String.valueOf(kernel.attributes().value("target-features")).contains("+wavefrontsize32");
        return isNarrow || kernel.module().triple().isSpirv() ? NARROW_WAVE : WIDE_WAVE;
    }

    private static Parameter parameter(Argument argument) {
        Type type = Run.passedType(argument);
        long size = type.isSized() ? argument.function().module().dataLayout().allocationSize(type) : -1;
        if (size < 0 || size > MAXIMUM_VALUE_SIZE) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED, "no value of type " + type + " can be passed to " + argument.function());
        }
        return new Parameter(
                Names.toText(argument.name()),
                type.toString(),
                type == argument.type() ? kind(argument) : Parameter.Kind.VALUE,
                (int) size);
    }

    private static Parameter.Kind kind(Argument argument) {
        MetadataNode types = argument.function().metadata("kernel_arg_base_type");
        String source = types == null || argument.index() >= types.operandCount() ? "" : types.string(argument.index());
        String target = argument.type() instanceof TargetType type ? type.name() : "";
        if (target.equals("spirv.Image") || source.matches("image\\dd\\w*_t")) {
            return Parameter.Kind.IMAGE;
        }
        if (target.equals("spirv.Sampler") || source.equals("sampler_t")) {
            return Parameter.Kind.SAMPLER;
        }
        if (!argument.type().isPointer()) {
            return Parameter.Kind.VALUE;
        }
        return MemorySpaces.isLocalSpace(argument.type().addressSpace()) ? Parameter.Kind.LOCAL : Parameter.Kind.BUFFER;
    }
}
