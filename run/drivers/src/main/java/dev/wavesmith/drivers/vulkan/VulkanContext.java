package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ACCESS_HOST_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkDestroyCommandPool;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkFreeCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkQueueWaitIdle;

import dev.wavesmith.run.fault.Fault;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;
import org.lwjgl.vulkan.VkSubmitInfo;

/** A logical device with one queue, and its features turned on. */
final class VulkanContext implements AutoCloseable {
    final Adapter adapter;
    final VkDevice device;

    /** How many bits of the queue's timestamps count. */
    final int timestampBits;

    private final VkQueue queue;
    private final long commandPool;

    VulkanContext(Adapter adapter) {
        this.adapter = adapter;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer count = stack.ints(0);
            vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle(), count, null);
            VkQueueFamilyProperties.Buffer families = VkQueueFamilyProperties.calloc(count.get(0), stack);
            vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle(), count, families);
            int family = 0;
            while (family + 1 < families.limit() && (families.get(family).queueFlags() & VK_QUEUE_COMPUTE_BIT) == 0) {
                family++;
            }
            timestampBits = families.get(family).timestampValidBits();
            VkDeviceCreateInfo request = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(features(stack).address())
                    .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .queueFamilyIndex(family)
                            .pQueuePriorities(stack.floats(1)));
            PointerBuffer handle = stack.mallocPointer(1);
            check("open the device", vkCreateDevice(adapter.handle(), request, null, handle));
            device = new VkDevice(handle.get(0), adapter.handle(), request);
            vkGetDeviceQueue(device, family, 0, handle);
            queue = new VkQueue(handle.get(0), device);
            VkCommandPoolCreateInfo pool =
                    VkCommandPoolCreateInfo.calloc(stack).sType$Default().queueFamilyIndex(family);
            try {
                commandPool = created("a command pool", out -> vkCreateCommandPool(device, pool, null, out));
            } catch (Fault fault) {
                vkDestroyDevice(device, null);
                throw fault;
            }
        }
    }

    /** Every feature that the device has, but for bounds checks, which cost time and do not cover addresses. */
    private VkPhysicalDeviceFeatures2 features(MemoryStack stack) {
        DeviceFeatures features = DeviceFeatures.of(adapter, stack);
        features.all().features().robustBufferAccess(false);
        features.version12().bufferDeviceAddressCaptureReplay(false).bufferDeviceAddressMultiDevice(false);
        return features.all();
    }

    /** Records commands, runs them and waits. They see all that came before, and the host sees their results. */
    void submit(Consumer<VkCommandBuffer> recorder) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            VkCommandBufferAllocateInfo request = VkCommandBufferAllocateInfo.calloc(stack)
                    .sType$Default()
                    .commandPool(commandPool)
                    .commandBufferCount(1);
            check("make a command buffer", vkAllocateCommandBuffers(device, request, handle));
            VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
            try {
                check(
                        "record commands",
                        vkBeginCommandBuffer(
                                commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()));
                recorder.accept(commands);
                barrier(commands);
                check("record commands", vkEndCommandBuffer(commands));
                VkSubmitInfo submission =
                        VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(handle);
                check("submit commands", vkQueueSubmit(queue, submission, VK_NULL_HANDLE));
                check("finish its work", vkQueueWaitIdle(queue));
            } finally {
                vkFreeCommandBuffers(device, commandPool, commands);
            }
        }
    }

    /** Makes later commands, and the host, wait for earlier ones and see their writes. */
    static void barrier(VkCommandBuffer commands) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkMemoryBarrier.Buffer barrier = VkMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
                    .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT);
            int stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            vkCmdPipelineBarrier(commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, barrier, null, null);
        }
    }

    /** The handle that a call writes. */
    long created(String what, ToIntFunction<LongBuffer> call) {
        LongBuffer handle = BufferUtils.createLongBuffer(1);
        check("make " + what, call.applyAsInt(handle));
        return handle.get(0);
    }

    void check(String action, int result) {
        if (result != VK_SUCCESS) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED, adapter.name() + " could not " + action + " (VkResult " + result + ")");
        }
    }

    @Override
    public void close() {
        vkDestroyCommandPool(device, commandPool, null);
        vkDestroyDevice(device, null);
    }
}
