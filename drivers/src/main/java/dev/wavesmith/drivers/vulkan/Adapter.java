package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import dev.wavesmith.execution.fault.Fault;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** A physical device with Vulkan 1.3. */
record Adapter(VkPhysicalDevice handle, VkPhysicalDeviceProperties properties) {
    private static final String WHAT_TO_INSTALL =
            "install a Vulkan loader (libvulkan1 on Debian) and your GPU's driver, or Mesa's lavapipe";

    /** LWJGL's default of 64 KB cannot hold the list of extensions of a large driver. */
    private static final int STACK_KILOBYTES = 1024;

    /** Every device, at least one: discrete GPUs first, then the other GPUs. */
    static List<Adapter> all() {
        List<Adapter> all = Installed.ADAPTERS;
        if (all.isEmpty()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "no device with Vulkan 1.3 was found; " + WHAT_TO_INSTALL);
        }
        return all;
    }

    /** Like the loader itself, the instance is made once and lasts as long as the process. */
    private static final class Installed {
        static final List<Adapter> ADAPTERS = find();
    }

    private static List<Adapter> find() {
        if (Configuration.STACK_SIZE.get() == null) {
            Configuration.STACK_SIZE.set(STACK_KILOBYTES);
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkInstanceCreateInfo request = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(
                            VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_3));
            PointerBuffer created = stack.mallocPointer(1);
            if (vkCreateInstance(request, null, created) != VK_SUCCESS) {
                return List.of();
            }
            VkInstance instance = new VkInstance(created.get(0), request);
            IntBuffer count = stack.ints(0);
            vkEnumeratePhysicalDevices(instance, count, null);
            PointerBuffer handles = stack.mallocPointer(count.get(0));
            vkEnumeratePhysicalDevices(instance, count, handles);
            List<Adapter> found = new ArrayList<>();
            for (int index = 0; index < count.get(0); index++) {
                Adapter adapter = new Adapter(
                        new VkPhysicalDevice(handles.get(index), instance), VkPhysicalDeviceProperties.create());
                vkGetPhysicalDeviceProperties(adapter.handle, adapter.properties);
                if (adapter.properties.apiVersion() >= VK_API_VERSION_1_3) {
                    found.add(adapter);
                }
            }
            found.sort(Comparator.comparing(Adapter::isGpu)
                    .thenComparing(Adapter::isDiscrete)
                    .reversed());
            return List.copyOf(found);
        } catch (LinkageError missingLoader) {
            return List.of();
        }
    }

    String name() {
        return properties.deviceNameString();
    }

    VkPhysicalDeviceLimits limits() {
        return properties.limits();
    }

    private boolean isGpu() {
        return properties.deviceType() != VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    private boolean isDiscrete() {
        return properties.deviceType() == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    }

    @Override
    public String toString() {
        return name() + (isGpu() ? " (GPU)" : "");
    }
}
