package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import java.util.ArrayList;
import java.util.List;

/**
 * The layout of a kernel's argument segment: its own arguments, each at its natural alignment, then the implicit ones.
 * All offsets count from the kernarg segment pointer.
 */
public final class KernelArguments {
    /** The runtime aligns the segment to at least this many bytes. */
    public static final int SEGMENT_ALIGNMENT = 16;

    private static final int IMPLICIT_BYTES = 256;
    private static final int VERSION_4_IMPLICIT_BYTES = 56;
    private static final int MESA_IMPLICIT_BYTES = 16;

    /**
     * Where one argument lies.
     *
     * @param type the type of the bytes in the segment
     * @param isByReference whether the argument's value is the address of those bytes, and not the bytes themselves
     */
    public record ArgumentSlot(Argument argument, Type type, int offset, int size, boolean isByReference) {}

    private final Function kernel;
    private final Platform platform;
    private final List<ArgumentSlot> slots = new ArrayList<>();
    private int explicitEnd;
    private long alignment = Integer.BYTES;

    private KernelArguments(Function kernel, Platform platform) {
        this.kernel = kernel;
        this.platform = platform;
        explicitEnd = platform.os().firstArgumentOffset;
        for (Argument argument : kernel.arguments()) {
            place(argument);
        }
    }

    public static KernelArguments of(Function kernel, Platform platform) {
        return new KernelArguments(kernel, platform);
    }

    private void place(Argument argument) {
        DataLayout layout = kernel.module().dataLayout();
        Type referenced = argument.attributes().type(Marker.BYREF);
        Type type = referenced == null ? argument.type() : referenced;
        if (!type.isSized()) {
            throw kernel.error(
                    "kernel '" + kernel.name() + "' has an argument of type " + type + ", which has no size");
        }
        long natural = layout.alignment(type);
        long wanted = referenced == null ? natural : argument.attributes().alignmentOr(natural);
        int base = platform.os().firstArgumentOffset;
        long offset = base + DataLayout.alignUp(explicitEnd - (long) base, wanted);
        long size = layout.allocationSize(type);
        if (offset + size > Integer.MAX_VALUE / 2) {
            throw kernel.error("the arguments of kernel '" + kernel.name() + "' take more than 1 GiB");
        }
        slots.add(new ArgumentSlot(argument, type, (int) offset, (int) size, referenced != null));
        explicitEnd = (int) (offset + size);
        alignment = Math.max(alignment, wanted);
    }

    /** One for each argument, in order. */
    public List<ArgumentSlot> slots() {
        return slots;
    }

    public ArgumentSlot slot(Argument argument) {
        return slots.get(argument.index());
    }

    /** What {@code llvm.amdgcn.implicitarg.ptr} adds to the segment pointer. */
    public int implicitOffset() {
        return (int) DataLayout.alignUp(explicitEnd, platform.os().implicitArgumentAlignment);
    }

    public int implicitSize() {
        if (kernel.attributes().has("amdgpu-no-implicitarg-ptr")) {
            return 0;
        }
        if (platform.os() == Platform.Os.MESA) {
            return MESA_IMPLICIT_BYTES;
        }
        int usual = platform.hasGridInImplicitArguments() ? IMPLICIT_BYTES : VERSION_4_IMPLICIT_BYTES;
        return Math.clamp(FunctionAttribute.IMPLICIT_ARGUMENT_BYTES.integer(kernel, usual), 0, Short.MAX_VALUE);
    }

    /** The size of the whole segment: a multiple of 4, so that a dword load of any argument stays inside it. */
    public int size() {
        int implicit = implicitSize();
        return (int) DataLayout.alignUp(implicit == 0 ? explicitEnd : implicitOffset() + implicit, Integer.BYTES);
    }

    /** The alignment that the arguments need. */
    public long alignment() {
        return Math.max(alignment, implicitSize() == 0 ? 1 : platform.os().implicitArgumentAlignment);
    }

    /** The hidden arguments that the runtime has to fill in, in the order of their offsets. */
    public List<HiddenArgument> hidden(Target target, boolean usesDynamicLds) {
        HiddenArgument[] byOffset = new HiddenArgument[IMPLICIT_BYTES];
        for (HiddenArgument argument : HiddenArgument.values()) {
            int offset = argument.offset(platform);
            boolean fits = offset != HiddenArgument.ABSENT && offset + argument.size() <= implicitSize();
            if (fits && byOffset[offset] == null && isWanted(argument, target, usesDynamicLds)) {
                byOffset[offset] = argument;
            }
        }
        List<HiddenArgument> wanted = new ArrayList<>();
        for (HiddenArgument argument : byOffset) {
            if (argument != null) {
                wanted.add(argument);
            }
        }
        return wanted;
    }

    private boolean isWanted(HiddenArgument argument, Target target, boolean usesDynamicLds) {
        return switch (argument) {
            case PRINTF_BUFFER ->
                !kernel.module().namedMetadata("llvm.printf.fmts").isEmpty();
            case DYNAMIC_LDS_SIZE -> usesDynamicLds || takesLdsPointer();
            case PRIVATE_BASE, SHARED_BASE -> !target.has(Feature.APERTURE_REGISTERS);
            default -> !kernel.attributes().has(argument.waiver());
        };
    }

    private boolean takesLdsPointer() {
        for (ArgumentSlot slot : slots) {
            if (slot.type().isPointer() && slot.type().addressSpace() == AmdgpuSpace.LDS) {
                return true;
            }
        }
        return false;
    }
}
