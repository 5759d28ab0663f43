package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8_UINT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TILING_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBindImageMemory;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBufferToImage;
import static org.lwjgl.vulkan.VK10.vkCmdCopyImageToBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCreateImage;
import static org.lwjgl.vulkan.VK10.vkCreateImageView;
import static org.lwjgl.vulkan.VK10.vkDestroyImage;
import static org.lwjgl.vulkan.VK10.vkDestroyImageView;
import static org.lwjgl.vulkan.VK10.vkFreeMemory;
import static org.lwjgl.vulkan.VK10.vkGetImageMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceImageFormatProperties;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageFormatProperties;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** A two-dimensional image with memory of its own, which stays in the general layout. */
final class DeviceImage implements AutoCloseable {
    private final VulkanContext context;
    private final Image source;
    private final byte[] texels;
    private final List<Runnable> releases = new ArrayList<>();
    private long image;
    private long view;

    DeviceImage(VulkanContext context, Image source) {
        if (!(source.texels() instanceof ByteStorage bytes)) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "a Vulkan device needs images of a known size");
        }
        this.context = context;
        this.source = source;
        this.texels = bytes.array();
    }

    /** Makes the image, copies the texels to it, and returns its view. */
    long upload(int kernelUsage) {
        VkDevice device = context.device;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            int usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | kernelUsage;
            requireSupport(stack, usage);
            VkImageCreateInfo request = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(format())
                    .extent(extent -> extent.set(source.width(), source.height(), 1))
                    .mipLevels(1)
                    .arrayLayers(1)
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .usage(usage);
            image = context.created("an image", out -> vkCreateImage(device, request, null, out));
            releases.add(() -> vkDestroyImage(device, image, null));
            allocate(stack);
            VkImageViewCreateInfo whole = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .image(image)
                    .viewType(VK_IMAGE_VIEW_TYPE_2D)
                    .format(format())
                    .subresourceRange(DeviceImage::everything);
            view = context.created("a view of an image", out -> vkCreateImageView(device, whole, null, out));
            releases.add(() -> vkDestroyImageView(device, view, null));
            VkImageMemoryBarrier.Buffer transition = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .dstAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
                    .newLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .image(image)
                    .subresourceRange(DeviceImage::everything);
            try (DeviceBuffer carrier = new DeviceBuffer(context, texels.length)) {
                carrier.write(texels);
                context.submit(commands -> {
                    vkCmdPipelineBarrier(
                            commands,
                            VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                            VK_PIPELINE_STAGE_TRANSFER_BIT,
                            0,
                            null,
                            null,
                            transition);
                    vkCmdCopyBufferToImage(commands, carrier.handle(), image, VK_IMAGE_LAYOUT_GENERAL, region(stack));
                });
            }
        }
        return view;
    }

    /** Copies the texels back. */
    void download() {
        try (MemoryStack stack = MemoryStack.stackPush();
                DeviceBuffer carrier = new DeviceBuffer(context, texels.length)) {
            // The storage may be longer than the image.
            carrier.write(texels);
            context.submit(commands ->
                    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, carrier.handle(), region(stack)));
            carrier.read(texels);
        }
    }

    private void requireSupport(MemoryStack stack, int usage) {
        VkImageFormatProperties limits = VkImageFormatProperties.calloc(stack);
        int result = vkGetPhysicalDeviceImageFormatProperties(
                context.adapter.handle(), format(), VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, usage, 0, limits);
        if (result != VK_SUCCESS
                || source.width() > limits.maxExtent().width()
                || source.height() > limits.maxExtent().height()) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED,
                    context.adapter.name() + " has no image of this size and format for this use");
        }
    }

    private void allocate(MemoryStack stack) {
        VkDevice device = context.device;
        VkMemoryRequirements requirements = VkMemoryRequirements.calloc(stack);
        vkGetImageMemoryRequirements(device, image, requirements);
        VkMemoryAllocateInfo request = VkMemoryAllocateInfo.calloc(stack)
                .sType$Default()
                .allocationSize(requirements.size())
                .memoryTypeIndex(
                        DeviceBuffer.memoryType(context, stack, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0));
        long memory = context.created("room for an image", out -> vkAllocateMemory(device, request, null, out));
        releases.addFirst(() -> vkFreeMemory(device, memory, null));
        context.check("bind an image", vkBindImageMemory(device, image, memory, 0));
    }

    private VkBufferImageCopy.Buffer region(MemoryStack stack) {
        return VkBufferImageCopy.calloc(1, stack)
                .imageSubresource(layers -> layers.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1))
                .imageExtent(extent -> extent.set(source.width(), source.height(), 1));
    }

    private static void everything(VkImageSubresourceRange range) {
        range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1);
    }

    /** Vulkan lists the formats of one size in the same order for every number of channels. */
    private int format() {
        int size = source.type().size();
        int first = switch (source.order()) {
            case R ->
                size == Byte.BYTES ? VK_FORMAT_R8_UINT : size == Short.BYTES ? VK_FORMAT_R16_UINT : VK_FORMAT_R32_UINT;
            case RG ->
                size == Byte.BYTES
                        ? VK_FORMAT_R8G8_UINT
                        : size == Short.BYTES ? VK_FORMAT_R16G16_UINT : VK_FORMAT_R32G32_UINT;
            case RGBA ->
                size == Byte.BYTES
                        ? VK_FORMAT_R8G8B8A8_UINT
                        : size == Short.BYTES ? VK_FORMAT_R16G16B16A16_UINT : VK_FORMAT_R32G32B32A32_UINT;
        };
        int ofOneChannel = switch (source.type()) {
            case U8, U16, U32 -> VK_FORMAT_R16_UINT;
            case I8, I16, I32 -> VK_FORMAT_R16_SINT;
            case UNORM8, UNORM16 -> VK_FORMAT_R16_UNORM;
            case SNORM8, SNORM16 -> VK_FORMAT_R16_SNORM;
            case F16, F32 -> VK_FORMAT_R16_SFLOAT;
        };
        return first + ofOneChannel - VK_FORMAT_R16_UINT;
    }

    @Override
    public void close() {
        releases.reversed().forEach(Runnable::run);
    }
}
