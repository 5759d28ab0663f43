package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Properties;

/** A physical device with Vulkan 1.3. */
record Adapter(VkPhysicalDevice handle, VkPhysicalDeviceProperties properties) {
    String name() {
        return properties.deviceNameString();
    }

    VkPhysicalDeviceLimits limits() {
        return properties.limits();
    }

    /** The most bytes in a buffer with memory of its own. */
    long largestBuffer() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceVulkan11Properties memory =
                    VkPhysicalDeviceVulkan11Properties.calloc(stack).sType$Default();
            VkPhysicalDeviceVulkan13Properties buffers =
                    VkPhysicalDeviceVulkan13Properties.calloc(stack).sType$Default();
            vkGetPhysicalDeviceProperties2(
                    handle,
                    VkPhysicalDeviceProperties2.calloc(stack)
                            .sType$Default()
                            .pNext(memory)
                            .pNext(buffers));
            long allocation = memory.maxMemoryAllocationSize();
            return Long.compareUnsigned(allocation, buffers.maxBufferSize()) < 0 ? allocation : buffers.maxBufferSize();
        }
    }

    boolean isGpu() {
        return properties.deviceType() != VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    boolean isDiscrete() {
        return properties.deviceType() == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    }

    @Override
    public String toString() {
        return name() + (isGpu() ? " (GPU)" : "");
    }

    /** Whether a compute shader may require sub-groups of this many lanes. */
    boolean offersSubGroupsOf(int lanes) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceVulkan13Properties groups =
                    VkPhysicalDeviceVulkan13Properties.calloc(stack).sType$Default();
            vkGetPhysicalDeviceProperties2(
                    handle,
                    VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(groups));
            return (groups.requiredSubgroupSizeStages() & VK_SHADER_STAGE_COMPUTE_BIT) != 0
                    && lanes >= groups.minSubgroupSize()
                    && lanes <= groups.maxSubgroupSize();
        }
    }
}
