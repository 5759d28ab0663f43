package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;
import static org.lwjgl.vulkan.VK12.VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY;
import static org.lwjgl.vulkan.VK12.VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.reflection.Reflection;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Properties;

/**
 * Has a device keep subnormal floats where it can. A module cannot ask for that itself, since it would then be invalid
 * on every device that makes no such promise.
 *
 * @param groups the widths that the device can keep, in sets that it only switches together
 */
record SubnormalModes(List<List<Integer>> groups) {
    private static final int HEADER_BYTES = 20;

    static SubnormalModes of(Adapter adapter) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceVulkan12Properties floats =
                    VkPhysicalDeviceVulkan12Properties.calloc(stack).sType$Default();
            vkGetPhysicalDeviceProperties2(
                    adapter.handle(),
                    VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(floats));
            List<List<Integer>> groups = switch (floats.denormBehaviorIndependence()) {
                case VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL ->
                    List.of(List.of(Short.SIZE), List.of(Float.SIZE), List.of(Double.SIZE));
                case VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY ->
                    List.of(List.of(Short.SIZE, Double.SIZE), List.of(Float.SIZE));
                default -> List.of(List.of(Short.SIZE, Float.SIZE, Double.SIZE));
            };
            return new SubnormalModes(groups.stream()
                    .filter(group -> group.stream().allMatch(width -> keeps(floats, width)))
                    .toList());
        }
    }

    private static boolean keeps(VkPhysicalDeviceVulkan12Properties floats, int width) {
        return switch (width) {
            case Short.SIZE -> floats.shaderDenormPreserveFloat16();
            case Float.SIZE -> floats.shaderDenormPreserveFloat32();
            default -> floats.shaderDenormPreserveFloat64();
        };
    }

    /** The module, with the modes that its kernels would like and the device has. */
    byte[] addTo(byte[] module, Reflection reflection) {
        ModuleSection modes = new ModuleSection();
        int end = 0;
        SpirvInstructionReader reader = SpirvInstructionReader.of(module);
        for (int index = 0; reader.advance() && index < reflection.kernels().size(); ) {
            if (reader.op() == Op.EntryPoint) {
                List<Integer> wanted = reflection.kernels().get(index++).subnormalWidths();
                groups.stream()
                        .filter(group -> !Collections.disjoint(group, wanted))
                        .flatMap(List::stream)
                        .forEach(width -> modes.add(Op.ExecutionMode)
                                .words(reader.operand(1), ExecutionMode.DenormPreserve.value(), width));
                end = reader.endOffset();
            }
        }
        byte[] added = modes.toBytes();
        if (added.length == 0) {
            return module;
        }
        byte[] capability = new ModuleSection()
                .add(Op.DeclareCapability)
                .word(Capability.DenormPreserve.value())
                .toBytes();
        return ByteBuffer.allocate(module.length + capability.length + added.length)
                .put(module, 0, HEADER_BYTES)
                .put(capability)
                .put(module, HEADER_BYTES, end - HEADER_BYTES)
                .put(added)
                .put(module, end, module.length - end)
                .array();
    }
}
