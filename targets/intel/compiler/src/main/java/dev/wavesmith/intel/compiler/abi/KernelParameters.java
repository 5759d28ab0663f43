package dev.wavesmith.intel.compiler.abi;

import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.Marker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A kernel's parameters and attributes, in the runtime's terms. */
public final class KernelParameters {
    /** The attributes of a parameter that is an image or a sampler: its type and its access in OpenCL C. */
    public static final String HANDLE = "xe-handle";

    public static final String HANDLE_ACCESS = "xe-access";
    public static final String SAMPLER = "sampler_t";

    // The fields of sampler_t.
    private static final int NORMALIZED = 1;
    private static final int LINEAR = 0x20;
    private static final int BORDER = 2;

    private KernelParameters() {}

    private static int addressing(int flags) {
        return flags >> 1 & 7;
    }

    public static boolean isSampler(int flags) {
        return flags >= 0 && addressing(flags) < KernelInfo.InlineSamplerInfo.ADDRESSINGS.size();
    }

    public static boolean needsSnapping(int flags) {
        return addressing(flags) == BORDER && (flags & LINEAR) == 0;
    }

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
                ? text
                : "";
    }

    /** The offset of an entry in the payload. {@code index} is a parameter's number, an inline sampler's flags, or -1. */
    public static int place(Function kernel, KernelResources resources, Kind kind, int index) {
        return switch (kind) {
            case ARG_BYVALUE, ARG_BYPOINTER -> place(kernel.argument(index), resources);
            case INLINE_SAMPLER ->
                resources.place(
                        kind,
                        samplerNumber(resources, index),
                        Long.BYTES,
                        details("addrmode", "bindless", "addrspace", "sampler"));
            case GLOBAL_ID_OFFSET, GLOBAL_SIZE, GROUP_COUNT, LOCAL_SIZE, ENQUEUED_LOCAL_SIZE ->
                resources.place(kind, index, 3 * Integer.BYTES, Map.of());
            case CONST_BASE, GLOBAL_BASE -> resources.place(kind, index, Long.BYTES, Map.of());
            default -> resources.place(kind, index, Integer.BYTES, Map.of());
        };
    }

    /** The runtime wants an entry for each parameter, used or not. */
    public static void placeAll(Function kernel, KernelResources resources) {
        kernel.arguments().forEach(argument -> place(argument, resources));
    }

    private static int samplerNumber(KernelResources resources, int flags) {
        String addressing = KernelInfo.InlineSamplerInfo.ADDRESSINGS.get(addressing(flags));
        for (int number = 0; ; number++) {
            KernelInfo.InlineSamplerInfo sampler = new KernelInfo.InlineSamplerInfo(
                    number, addressing, (flags & LINEAR) != 0, (flags & NORMALIZED) != 0);
            if (number == resources.samplers.size()) {
                resources.samplers.add(sampler);
            }
            if (resources.samplers.get(number).equals(sampler)) {
                return number;
            }
        }
    }

    private static boolean isValue(Argument argument) {
        return !argument.type().isPointer() || argument.attributes().has(Marker.BYVAL);
    }

    private static int size(Argument argument) {
        Type type = argument.attributes().type("byval") instanceof Type struct ? struct : argument.type();
        long size = argument.function().module().dataLayout().allocationSize(type);
        return isValue(argument) ? (int) Math.min(size, Integer.MAX_VALUE / 2) : Long.BYTES;
    }

    private static int place(Argument argument, KernelResources resources) {
        Kind kind = isValue(argument) ? Kind.ARG_BYVALUE : Kind.ARG_BYPOINTER;
        int known = resources.find(kind, argument.index());
        return known >= 0
                ? known
                : resources.place(
                        kind, argument.index(), size(argument), isValue(argument) ? Map.of() : details(argument));
    }

    private static Map<String, String> details(Argument argument) {
        String handle = argument.attributes().value(HANDLE);
        if (SAMPLER.equals(handle)) {
            long number = argument.function().arguments().stream()
                    .limit(argument.index())
                    .filter(other -> SAMPLER.equals(other.attributes().value(HANDLE)))
                    .count();
            return details(
                    "addrmode",
                    "bindless",
                    "addrspace",
                    "sampler",
                    "access_type",
                    "readwrite",
                    "sampler_index",
                    Long.toString(number),
                    "sampler_type",
                    "texture");
        }
        if (handle != null) {
            String access =
                    String.valueOf(argument.attributes().value(HANDLE_ACCESS)).replace("_", "");
            String type = handle.replace("1d_buffer", "buffer").replaceFirst("image(.*)_t", "image_$1");
            return details("addrmode", "bindless", "addrspace", "image", "access_type", access, "image_type", type);
        }
        return switch (AddressSpaces.SPIR.region(argument)) {
            case LOCAL ->
                details(
                        "addrmode",
                        "slm",
                        "addrspace",
                        "local",
                        "access_type",
                        "readwrite",
                        "slm_alignment",
                        Long.toString(localAlignment(argument)));
            case CONSTANT -> details("addrmode", "stateless", "addrspace", "constant", "access_type", "readonly");
            case PRIVATE -> throw argument.function().error("a kernel cannot take a pointer to private memory");
            default -> details("addrmode", "stateless", "addrspace", "global", "access_type", "readwrite");
        };
    }

    /** Without a word from the front end, enough for the widest access. */
    private static long localAlignment(Argument argument) {
        return argument.attributes().integer("align", 2L * Long.BYTES);
    }

    private static Map<String, String> details(String... keysAndValues) {
        Map<String, String> details = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            details.put(keysAndValues[index], keysAndValues[index + 1]);
        }
        return details;
    }

    public static KernelInfo.ParameterInfo describe(Argument argument) {
        String handle = argument.attributes().value(HANDLE);
        String stated = source(argument, "kernel_arg_type");
        String type =
                handle != null ? handle : stated.isEmpty() ? argument.type().toString() : stated;
        String space = isValue(argument) || SAMPLER.equals(handle)
                ? "__private"
                : handle != null
                        ? "__global"
                        : switch (AddressSpaces.SPIR.region(argument)) {
                            case LOCAL -> "__local";
                            case CONSTANT -> "__constant";
                            default -> "__global";
                        };
        String access = handle == null || SAMPLER.equals(handle)
                ? "NONE"
                : "__" + argument.attributes().value(HANDLE_ACCESS);
        return new KernelInfo.ParameterInfo(source(argument, "kernel_arg_name"), type, size(argument), space, access);
    }
}
