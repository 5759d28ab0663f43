package dev.wavesmith.intel.compiler.abi;

import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Detail;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import java.util.stream.IntStream;

/** A kernel's parameters and attributes, in the runtime's terms. */
public final class KernelParameters {
    private KernelParameters() {}

    /** Three sizes, or none. */
    public static List<Integer> requiredGroup(Function kernel) {
        MetadataNode sizes = kernel.metadata("reqd_work_group_size");
        return sizes == null
                ? List.of()
                : IntStream.range(0, 3)
                        .mapToObj(axis -> axis < sizes.operandCount() ? (int) sizes.integer(axis, 1) : 1)
                        .toList();
    }

    /** Zero if the kernel leaves the choice to the compiler. */
    public static int requiredChannels(Function kernel) {
        MetadataNode size = kernel.metadata("intel_reqd_sub_group_size");
        int channels = size == null || size.operandCount() == 0 ? 0 : (int) size.integer(0, 0);
        if (channels != 0 && channels != XeGpu.CHANNELS && channels != XeGpu.CHANNELS / 2) {
            throw kernel.error("a sub-group on Xe2 has 16 or 32 work-items, not " + channels);
        }
        return channels;
    }

    /** What the front end's list of this name says about a parameter; empty if nothing. */
    public static String source(Argument argument, String list) {
        MetadataNode node = argument.function().metadata(list);
        return node != null
                        && argument.index() < node.operandCount()
                        && node.string(argument.index()) instanceof String text
                ? Names.toText(text)
                : "";
    }

    /** The offset of an entry in the payload. {@code index} is a parameter's number, or -1. */
    public static int place(Function kernel, KernelResources resources, Kind kind, int index) {
        return switch (kind) {
            case ARG_BYVALUE, ARG_BYPOINTER -> place(kernel.argument(index), resources);

            case GLOBAL_ID_OFFSET, GLOBAL_SIZE, GROUP_COUNT, LOCAL_SIZE, ENQUEUED_LOCAL_SIZE ->
                resources.place(kind, index, 3 * Integer.BYTES, Detail.NONE);
            case CONST_BASE, GLOBAL_BASE, PRINTF_BUFFER -> resources.place(kind, index, Long.BYTES, Detail.NONE);
            default -> resources.place(kind, index, Integer.BYTES, Detail.NONE);
        };
    }

    /** The runtime wants an entry for each parameter, used or not. */
    public static void placeAll(Function kernel, KernelResources resources) {
        kernel.arguments().forEach(argument -> place(argument, resources));
    }

    private static boolean isValue(Argument argument) {
        return !argument.type().isPointer() || argument.attributes().has(Marker.BYVAL);
    }

    private static int size(Argument argument) {
        Type type = argument.attributes().type(Marker.BYVAL) instanceof Type struct ? struct : argument.type();
        long size = argument.function().module().dataLayout().allocationSize(type);
        return isValue(argument) ? (int) Math.min(size, Integer.MAX_VALUE / 2) : Long.BYTES;
    }

    private static int place(Argument argument, KernelResources resources) {
        if (isValue(argument)) {
            return resources.place(Kind.ARG_BYVALUE, argument.index(), size(argument), Detail.NONE);
        }
        return KernelHandles.describe(argument) instanceof Detail handle
                ? resources.place(Kind.ARG_BYPOINTER, argument.index(), 0, handle)
                : resources.place(Kind.ARG_BYPOINTER, argument.index(), size(argument), pointer(argument));
    }

    private static Detail pointer(Argument argument) {
        return switch (AddressSpaces.SPIR.region(argument)) {
            // Without a word from the front end, aligned for the widest access.
            case LOCAL ->
                new PayloadArgument.LocalPointer(
                        (int) Math.min(argument.attributes().alignmentOr(2L * Long.BYTES), XeGpu.LOCAL_BYTES));
            case CONSTANT -> new PayloadArgument.GlobalPointer(true);
            case PRIVATE -> throw argument.function().error("a kernel cannot take a pointer to private memory");
            default -> new PayloadArgument.GlobalPointer(false);
        };
    }

    public static KernelInfo.ParameterInfo describe(Argument argument) {
        String stated =
                KernelHandles.typeOf(argument) instanceof String handle ? handle : source(argument, "kernel_arg_type");
        Detail detail = isValue(argument)
                ? Detail.NONE
                : KernelHandles.describe(argument) instanceof Detail handle ? handle : pointer(argument);
        String space = switch (detail) {
            case PayloadArgument.GlobalPointer(boolean isConstant) -> isConstant ? "__constant" : "__global";
            case PayloadArgument.LocalPointer _ -> "__local";
            case PayloadArgument.ImageHandle _ -> "__global";
            default -> "__private";
        };
        return new KernelInfo.ParameterInfo(
                source(argument, "kernel_arg_name"),
                stated.isEmpty() ? argument.type().toString() : stated,
                size(argument),
                space,
                detail instanceof PayloadArgument.ImageHandle image
                        ? "__" + image.access().qualifier()
                        : "NONE");
    }
}
