package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateBuffer;
import static org.lwjgl.vulkan.VK10.vkDestroyBuffer;
import static org.lwjgl.vulkan.VK10.vkFreeMemory;
import static org.lwjgl.vulkan.VK10.vkGetBufferMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkMapMemory;
import static org.lwjgl.vulkan.VK12.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
import static org.lwjgl.vulkan.VK12.VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
import static org.lwjgl.vulkan.VK12.vkGetBufferDeviceAddress;

import dev.wavesmith.run.fault.Fault;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateFlagsInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

/** A buffer with memory of its own. */
final class DeviceBuffer implements AutoCloseable {
    private static final int COPIED = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    private static final int MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    /** Enough for any type, and for a word-sized atomic on the last byte. */
    private static final int ALIGNMENT = 128;

    private final VulkanContext context;
    private final long buffer;
    private long memory = VK_NULL_HANDLE;

    /** A buffer in the device's own memory, which kernels reach by its address. */
    DeviceBuffer(VulkanContext context, int size) {
        this(
                context,
                size,
                COPIED | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                0);
    }

    private DeviceBuffer(VulkanContext context, int size, int usage, int needed, int preferred) {
        this.context = context;
        VkDevice device = context.device;
        buffer = create(Math.ceilDiv(Math.max(size, 1L), ALIGNMENT) * ALIGNMENT, usage);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkMemoryRequirements requirements = VkMemoryRequirements.calloc(stack);
            vkGetBufferMemoryRequirements(device, buffer, requirements);
            VkMemoryAllocateInfo allocation = VkMemoryAllocateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(VkMemoryAllocateFlagsInfo.calloc(stack)
                            .sType$Default()
                            .flags(VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT))
                    .allocationSize(requirements.size())
                    .memoryTypeIndex(memoryType(context, stack, requirements, needed, preferred));
            memory = context.created(
                    "room for " + size + " bytes", out -> vkAllocateMemory(device, allocation, null, out));
            context.check("bind a buffer", vkBindBufferMemory(device, buffer, memory, 0));
        } catch (Fault fault) {
            close();
            throw fault;
        }
    }

    private long create(long size, int usage) {
        long limit = context.adapter.largestBuffer();
        if (Long.compareUnsigned(size, limit) > 0) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    context.adapter.name() + " allows " + limit + " bytes in a buffer, not " + size);
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkBufferCreateInfo request =
                    VkBufferCreateInfo.calloc(stack).sType$Default().size(size).usage(usage);
            return context.created("a buffer", out -> vkCreateBuffer(context.device, request, null, out));
        }
    }

    /** Drivers list their memory types with the best first, and have one that is local and one that can be mapped. */
    static int memoryType(
            VulkanContext context, MemoryStack stack, VkMemoryRequirements requirements, int needed, int preferred) {
        VkPhysicalDeviceMemoryProperties types = VkPhysicalDeviceMemoryProperties.calloc(stack);
        vkGetPhysicalDeviceMemoryProperties(context.adapter.handle(), types);
        for (int wanted : new int[] {needed | preferred, needed}) {
            for (int type = 0; type < types.memoryTypeCount(); type++) {
                long heapSize =
                        types.memoryHeaps(types.memoryTypes(type).heapIndex()).size();
                boolean fits = (requirements.memoryTypeBits() >> type & 1) != 0 && requirements.size() <= heapSize;
                if (fits && (types.memoryTypes(type).propertyFlags() & wanted) == wanted) {
                    return type;
                }
            }
        }
        throw new Fault(Fault.Kind.UNSUPPORTED, context.adapter.name() + " has no memory for a buffer");
    }

    long address() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            return vkGetBufferDeviceAddress(
                    context.device,
                    VkBufferDeviceAddressInfo.calloc(stack).sType$Default().buffer(buffer));
        }
    }

    void write(byte[] bytes) {
        if (bytes.length > 0) {
            try (DeviceBuffer staging = staging(bytes.length)) {
                staging.map(bytes.length).put(bytes);
                staging.copyTo(this, bytes.length);
            }
        }
    }

    void read(byte[] bytes) {
        if (bytes.length > 0) {
            try (DeviceBuffer staging = staging(bytes.length)) {
                copyTo(staging, bytes.length);
                staging.map(bytes.length).get(bytes);
            }
        }
    }

    long handle() {
        return buffer;
    }

    private DeviceBuffer staging(int size) {
        return new DeviceBuffer(context, size, COPIED, MAPPED, VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    }

    private ByteBuffer map(int size) {
        PointerBuffer address = BufferUtils.createPointerBuffer(1);
        context.check("map a buffer", vkMapMemory(context.device, memory, 0, size, 0, address));
        return address.getByteBuffer(0, size);
    }

    private void copyTo(DeviceBuffer target, int size) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkBufferCopy.Buffer region = VkBufferCopy.calloc(1, stack).size(size);
            context.submit(commands -> vkCmdCopyBuffer(commands, buffer, target.buffer, region));
        }
    }

    @Override
    public void close() {
        vkDestroyBuffer(context.device, buffer, null);
        vkFreeMemory(context.device, memory, null);
    }
}
