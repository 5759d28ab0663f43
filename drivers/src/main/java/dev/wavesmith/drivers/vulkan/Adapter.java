package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;

import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** A physical device with Vulkan 1.3. */
record Adapter(VkPhysicalDevice handle, VkPhysicalDeviceProperties properties) {
    String name() {
        return properties.deviceNameString();
    }

    VkPhysicalDeviceLimits limits() {
        return properties.limits();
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
}
