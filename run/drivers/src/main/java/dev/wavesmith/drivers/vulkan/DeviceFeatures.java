package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceFeatures2;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;

/** The features that a device has, as a chain of structures that starts with {@code all}. */
record DeviceFeatures(
        VkPhysicalDeviceFeatures2 all,
        VkPhysicalDeviceVulkan11Features version11,
        VkPhysicalDeviceVulkan12Features version12,
        VkPhysicalDeviceVulkan13Features version13) {
    static DeviceFeatures of(Adapter adapter, MemoryStack stack) {
        DeviceFeatures features = new DeviceFeatures(
                VkPhysicalDeviceFeatures2.calloc(stack).sType$Default(),
                VkPhysicalDeviceVulkan11Features.calloc(stack).sType$Default(),
                VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default(),
                VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default());
        vkGetPhysicalDeviceFeatures2(
                adapter.handle(),
                features.all.pNext(features.version11).pNext(features.version12).pNext(features.version13));
        return features;
    }
}
