package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the passes decide about one module and cannot say in IR. */
public final class ShaderLayout {
    private final IdentityHashMap<Function, Kernel> kernels = new IdentityHashMap<>();
    final ModuleData data = new ModuleData();

    /**
     * An array that holds some of a kernel's local or private objects.
     *
     * @param bytes the size of the objects that the kernel declares
     * @param sizeIds the specialization constants that give the sizes of the local arguments after those
     */
    public record Pool(boolean isLocal, Type element, int elementBytes, int bytes, List<Integer> sizeIds) {}

    /** Where the paths from a header meet again, and for a loop the block that branches back. */
    public record Construct(Block merge, @Nullable Block latch) {}

    /** The decisions about one kernel. */
    public static final class Kernel {
        final List<Reflection.Slot> slots = new ArrayList<>();
        final List<Reflection.Binding> bindings = new ArrayList<>();
        private final List<Integer> subnormalWidths = new ArrayList<>();
        final Set<Integer> samplers = new HashSet<>();
        final List<Pool> pools = new ArrayList<>();
        final IdentityHashMap<Block, Construct> constructs = new IdentityHashMap<>();
        int argumentBytes;

        public List<Pool> pools() {
            return pools;
        }

        /** The descriptor of a parameter; null if it is no image. */
        public Reflection.@Nullable Binding bindingOf(int parameter) {
            return bindings.stream()
                    .filter(binding -> binding.number() == parameter)
                    .findFirst()
                    .orElse(null);
        }

        public boolean writesImages() {
            return bindings.stream().anyMatch(Reflection.Binding::isStorage);
        }

        /** Asks the host to have subnormal floats of a width kept, if the device can. */
        public void wantSubnormals(int width) {
            subnormalWidths.add(width);
        }

        public @Nullable Construct constructAt(Block header) {
            return constructs.get(header);
        }

        /** How many words of push constants it reads. */
        public int pushedWords() {
            return (argumentBytes <= Reflection.PUSH_CONSTANT_BYTES ? argumentBytes : Long.BYTES) / Integer.BYTES;
        }
    }

    public synchronized Kernel of(Function kernel) {
        return kernels.computeIfAbsent(kernel, _ -> new Kernel());
    }

    public Reflection reflect(IrModule module) {
        List<Reflection.Kernel> described = new ArrayList<>();
        for (Function function : module.definitions()) {
            Kernel kernel = of(function);
            int localBytes = kernel.pools.stream()
                    .filter(Pool::isLocal)
                    .mapToInt(Pool::bytes)
                    .sum();
            List<Integer> group = List.of(required(function, 0), required(function, 1), required(function, 2));

            described.add(new Reflection.Kernel(
                    function.name(),
                    kernel.argumentBytes,
                    localBytes,
                    group,
                    subGroupSize(function),
                    kernel.slots,
                    kernel.bindings,
                    kernel.subnormalWidths));
        }
        return new Reflection(described, data.contents);
    }

    /** The size of a kernel's work-groups along an axis; 0 if the launch chooses it. */
    static int required(Function kernel, int axis) {
        MetadataNode sizes = kernel.metadata("reqd_work_group_size");
        return sizes == null ? 0 : axis < sizes.operandCount() ? (int) sizes.integer(axis, 1) : 1;
    }

    /** 0 if the device chooses it. */
    private static int subGroupSize(Function kernel) {
        MetadataNode required = kernel.metadata("intel_reqd_sub_group_size");
        long lanes = required == null || required.operandCount() == 0 ? 0 : required.integer(0, 0);
        if (lanes != 0
                && (Long.bitCount(lanes) != 1
                        || lanes < VulkanPrimitives.MIN_SUB_GROUP_SIZE
                        || lanes > VulkanPrimitives.MAX_SUB_GROUP_SIZE)) {
            throw kernel.error("a kernel for Vulkan cannot require sub-groups of " + lanes + " work-items");
        }
        return (int) lanes;
    }
}
