package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;

import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** The images of one launch, and the descriptor set that binds them. */
final class ImageSet implements AutoCloseable {
    private final VulkanContext context;
    private final VkDevice device;
    private final List<Reflection.Binding> bindings;
    private final List<DeviceImage> written = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();
    private long layout;
    private long set;

    ImageSet(VulkanContext context, List<Reflection.Binding> bindings) {
        this.context = context;
        this.device = context.device;
        this.bindings = bindings;
    }

    /** Makes the layout of the set, and returns it. */
    long createLayout() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkDescriptorSetLayoutBinding.Buffer entries = VkDescriptorSetLayoutBinding.calloc(bindings.size(), stack);
            for (Reflection.Binding binding : bindings) {
                if (binding.view() != Reflection.View.IMAGE2D) {
                    throw new Fault(Fault.Kind.UNSUPPORTED, "only images of two dimensions can be given to a kernel");
                }
                entries.get()
                        .binding(binding.number())
                        .descriptorType(type(binding))
                        .descriptorCount(1)
                        .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT);
            }
            VkDescriptorSetLayoutCreateInfo request = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pBindings(entries.flip());
            layout = context.created(
                    "a layout for the images", out -> vkCreateDescriptorSetLayout(device, request, null, out));
            releases.add(() -> vkDestroyDescriptorSetLayout(device, layout, null));
            return layout;
        }
    }

    void upload(List<LaunchArgument> arguments) {
        if (bindings.isEmpty()) {
            return;
        }
        allocate();
        Map<Image, Integer> usages = new HashMap<>();
        for (Reflection.Binding binding : bindings) {
            int usage = binding.isStorage() ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT;
            usages.merge(imageOf(binding, arguments), usage, (first, second) -> first | second);
        }
        Map<Image, Long> views = new HashMap<>();
        for (Reflection.Binding binding : bindings) {
            long view = views.computeIfAbsent(
                    imageOf(binding, arguments), image -> upload(image, usages.getOrDefault(image, 0)));
            try (MemoryStack stack = MemoryStack.stackPush()) {
                VkWriteDescriptorSet.Buffer write = VkWriteDescriptorSet.calloc(1, stack)
                        .sType$Default()
                        .dstSet(set)
                        .dstBinding(binding.number())
                        .descriptorCount(1)
                        .descriptorType(type(binding))
                        .pImageInfo(VkDescriptorImageInfo.calloc(1, stack)
                                .imageView(view)
                                .imageLayout(VK_IMAGE_LAYOUT_GENERAL));
                vkUpdateDescriptorSets(device, write, null);
            }
        }
    }

    private static Image imageOf(Reflection.Binding binding, List<LaunchArgument> arguments) {
        return ((LaunchArgument.Texture) arguments.get(binding.number())).image();
    }

    /** Returns the view. An image that several parameters are given is made once. */
    private long upload(Image source, int usage) {
        DeviceImage image = new DeviceImage(context, source);
        releases.add(image::close);
        if ((usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0) {
            written.add(image);
        }
        return image.upload(usage);
    }

    private void allocate() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkDescriptorPoolSize.Buffer sizes = VkDescriptorPoolSize.calloc(bindings.size(), stack);
            bindings.forEach(binding -> sizes.get().set(type(binding), 1));
            VkDescriptorPoolCreateInfo request = VkDescriptorPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .maxSets(1)
                    .pPoolSizes(sizes.flip());
            long pool =
                    context.created("a pool of descriptors", out -> vkCreateDescriptorPool(device, request, null, out));
            releases.add(() -> vkDestroyDescriptorPool(device, pool, null));
            VkDescriptorSetAllocateInfo one = VkDescriptorSetAllocateInfo.calloc(stack)
                    .sType$Default()
                    .descriptorPool(pool)
                    .pSetLayouts(stack.longs(layout));
            set = context.created("a set of descriptors", out -> vkAllocateDescriptorSets(device, one, out));
        }
    }

    void bind(VkCommandBuffer commands, long pipelineLayout) {
        if (!bindings.isEmpty()) {
            vkCmdBindDescriptorSets(
                    commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout, 0, new long[] {set}, null);
        }
    }

    /** Copies back the images that the kernel may have written. */
    void download() {
        written.forEach(DeviceImage::download);
    }

    private static int type(Reflection.Binding binding) {
        return binding.isStorage() ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    }

    @Override
    public void close() {
        releases.reversed().forEach(Runnable::run);
    }
}
