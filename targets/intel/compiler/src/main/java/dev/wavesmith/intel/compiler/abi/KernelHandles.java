package dev.wavesmith.intel.compiler.abi;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo.InlineSamplerInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Access;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's images and samplers. They lie in tables that the runtime fills for each launch, in the order of the
 * parameters. Bindless ones will not do: Intel's OpenCL runtime compiles a file that has any anew, or refuses it.
 */
public final class KernelHandles {
    public static final String SAMPLER_TYPE = "sampler_t";

    /** The attributes of a parameter that is a handle: its type in OpenCL C, its {@link Access}, and its entry. */
    private static final String TYPE = "xe-handle";

    private static final String ACCESS = "xe-access";
    private static final String ENTRY = "xe-entry";

    // The fields of sampler_t.
    private static final int NORMALIZED = 1;
    private static final int LINEAR = 0x20;
    private static final int BORDER = 2;

    private KernelHandles() {}

    public static void mark(Argument argument, String type, Access access, int entry) {
        Function kernel = argument.function();
        requireRoom(kernel, type.equals(SAMPLER_TYPE), entry);
        AttributeSet marked = argument.attributes()
                .with(Attribute.string(TYPE, type))
                .with(Attribute.string(ACCESS, access.name()))
                .with(Attribute.string(ENTRY, Integer.toString(entry)));
        kernel.setAttributeList(kernel.attributeList().withParameter(argument.index(), marked));
    }

    private static void requireRoom(Function kernel, boolean isSampler, int entry) {
        int most = isSampler ? XeGpu.SAMPLERS : XeGpu.BINDINGS;
        if (entry >= most) {
            throw kernel.error("a kernel for Xe2 may have " + most + (isSampler ? " samplers" : " images"));
        }
    }

    /** The type in OpenCL C; null if the parameter is no handle. */
    public static @Nullable String typeOf(Argument argument) {
        return argument.attributes().value(TYPE);
    }

    public static int entryOf(Argument handle) {
        return Integer.parseInt(requireNonNull(handle.attributes().value(ENTRY)));
    }

    /** Null if the parameter is no handle. */
    static PayloadArgument.@Nullable Detail describe(Argument argument) {
        if (!(typeOf(argument) instanceof String type)) {
            return null;
        }
        if (type.equals(SAMPLER_TYPE)) {
            return new PayloadArgument.SamplerHandle(entryOf(argument));
        }
        return new PayloadArgument.ImageHandle(
                type.replace("1d_buffer", "buffer").replaceFirst("image(.*)_t", "image_$1"),
                Access.valueOf(requireNonNull(argument.attributes().value(ACCESS))),
                entryOf(argument));
    }

    public static boolean readsItsWrites(Function kernel) {
        return kernel.arguments().stream()
                .anyMatch(argument ->
                        Access.READ_WRITE.name().equals(argument.attributes().value(ACCESS)));
    }

    private static int addressing(int flags) {
        return flags >> 1 & 7;
    }

    public static boolean isSampler(int flags) {
        return flags >= 0 && addressing(flags) < InlineSamplerInfo.ADDRESSINGS.size();
    }

    public static boolean needsSnapping(int flags) {
        return addressing(flags) == BORDER && (flags & LINEAR) == 0;
    }

    /** The entry of a sampler that the kernel defines itself. Those follow the parameters. */
    public static int inlineEntry(Function kernel, KernelResources resources, int flags) {
        int first = (int) kernel.arguments().stream()
                .filter(argument -> SAMPLER_TYPE.equals(typeOf(argument)))
                .count();
        String addressing = InlineSamplerInfo.ADDRESSINGS.get(addressing(flags));
        for (int entry = first; ; entry++) {
            requireRoom(kernel, true, entry);
            InlineSamplerInfo sampler =
                    new InlineSamplerInfo(entry, addressing, (flags & LINEAR) != 0, (flags & NORMALIZED) != 0);
            if (entry - first == resources.samplers().size()) {
                resources.add(sampler);
            }
            if (resources.samplers().contains(sampler)) {
                return entry;
            }
        }
    }
}
