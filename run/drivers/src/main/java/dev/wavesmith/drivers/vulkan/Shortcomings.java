package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_BALLOT_BIT;
import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_CLUSTERED_BIT;
import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT;
import static org.lwjgl.vulkan.VK11.VK_SUBGROUP_FEATURE_VOTE_BIT;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.Op;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Properties;

/**
 * What a device lacks of all that Vulkan 1.3 leaves optional and a module may use. A driver need not notice such a use,
 * so the module is refused first.
 *
 * @param looseFloats the widths of the floats that the device cannot round to nearest even, or whose signed zeros,
 *     infinities and NaNs it cannot preserve
 */
record Shortcomings(
        String device, Set<Capability> capabilities, Set<Integer> looseFloats, boolean lacksWideLocalAtomics) {
    static Shortcomings of(Adapter adapter) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceVulkan11Properties groups =
                    VkPhysicalDeviceVulkan11Properties.calloc(stack).sType$Default();
            VkPhysicalDeviceVulkan12Properties floats =
                    VkPhysicalDeviceVulkan12Properties.calloc(stack).sType$Default();
            vkGetPhysicalDeviceProperties2(
                    adapter.handle(),
                    VkPhysicalDeviceProperties2.calloc(stack)
                            .sType$Default()
                            .pNext(groups)
                            .pNext(floats));
            Set<Integer> loose = new HashSet<>(Set.of(Short.SIZE, Float.SIZE, Double.SIZE));
            loose.removeIf(width -> switch (width) {
                case Short.SIZE ->
                    floats.shaderSignedZeroInfNanPreserveFloat16() && floats.shaderRoundingModeRTEFloat16();
                case Float.SIZE ->
                    floats.shaderSignedZeroInfNanPreserveFloat32() && floats.shaderRoundingModeRTEFloat32();
                default -> floats.shaderSignedZeroInfNanPreserveFloat64() && floats.shaderRoundingModeRTEFloat64();
            });
            DeviceFeatures features = DeviceFeatures.of(adapter, stack);
            return new Shortcomings(
                    adapter.name(),
                    missing(features, groups.subgroupSupportedOperations()),
                    loose,
                    !features.version12().shaderSharedInt64Atomics());
        }
    }

    private static Set<Capability> missing(DeviceFeatures features, int groupOperations) {
        VkPhysicalDeviceFeatures core = features.all().features();
        Set<Capability> missing = EnumSet.allOf(Capability.class);
        missing.removeIf(capability -> switch (capability) {
            case Int8 -> features.version12().shaderInt8();
            case Int16 -> core.shaderInt16();
            case Int64 -> core.shaderInt64();
            case Int64Atomics -> features.version12().shaderBufferInt64Atomics();
            case Float16 -> features.version12().shaderFloat16();
            case Float64 -> core.shaderFloat64();
            case StorageBuffer8BitAccess -> features.version12().storageBuffer8BitAccess();
            case StorageBuffer16BitAccess -> features.version11().storageBuffer16BitAccess();
            case GroupNonUniformVote -> (groupOperations & VK_SUBGROUP_FEATURE_VOTE_BIT) != 0;
            case GroupNonUniformArithmetic -> (groupOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT) != 0;
            case GroupNonUniformBallot -> (groupOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT) != 0;
            case GroupNonUniformShuffle -> (groupOperations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT) != 0;
            case GroupNonUniformShuffleRelative -> (groupOperations & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT) != 0;
            case GroupNonUniformClustered -> (groupOperations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT) != 0;
            default -> true;
        });
        return missing;
    }

    /** Throws a fault if a module needs any of this. */
    void check(byte[] module) {
        if (lacksWideLocalAtomics && WideLocalAtomics.occurIn(module)) {
            throw lacking("64-bit atomics on local memory");
        }
        SpirvInstructionReader reader = SpirvInstructionReader.of(module);
        while (reader.advance()) {
            for (Capability capability : reader.op() == Op.DeclareCapability ? capabilities : Set.<Capability>of()) {
                if (reader.operand(0) == capability.value()) {
                    throw lacking(capability.toString());
                }
            }
            if (reader.op() == Op.ExecutionMode
                    && reader.operand(1) == ExecutionMode.SignedZeroInfNanPreserve.value()
                    && looseFloats.contains(reader.operand(2))) {
                throw lacking(
                        "rounding to nearest, signed zeros, infinities and NaNs of " + reader.operand(2) + " bits");
            }
        }
    }

    private Fault lacking(String what) {
        return new Fault(Fault.Kind.UNSUPPORTED, "the module needs " + what + ", which " + device + " lacks");
    }
}
