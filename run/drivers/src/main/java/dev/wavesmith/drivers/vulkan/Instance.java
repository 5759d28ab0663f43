package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import dev.wavesmith.drivers.Bindings;
import dev.wavesmith.run.fault.Fault;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** A connection to the installed drivers. NVIDIA's crashes when the process ends with one still open. */
final class Instance implements AutoCloseable {
    private final VkInstance handle;

    Instance() {
        Bindings.configure();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkInstanceCreateInfo request = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(
                            VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_3));
            PointerBuffer created = stack.mallocPointer(1);
            if (vkCreateInstance(request, null, created) != VK_SUCCESS) {
                throw noDevice();
            }
            handle = new VkInstance(created.get(0), request);
        } catch (LinkageError missingLoader) {
            throw noDevice();
        }
    }

    /** Every device, at least one: discrete GPUs first, then the other GPUs. */
    List<Adapter> adapters() {
        List<Adapter> found = new ArrayList<>();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer count = stack.ints(0);
            if (vkEnumeratePhysicalDevices(handle, count, null) < VK_SUCCESS) {
                throw noDevice();
            }
            PointerBuffer handles = stack.mallocPointer(count.get(0));
            if (vkEnumeratePhysicalDevices(handle, count, handles) < VK_SUCCESS) {
                throw noDevice();
            }
            for (int index = 0; index < count.get(0); index++) {
                Adapter adapter = new Adapter(
                        new VkPhysicalDevice(handles.get(index), handle), VkPhysicalDeviceProperties.create());
                vkGetPhysicalDeviceProperties(adapter.handle(), adapter.properties());
                if (adapter.properties().apiVersion() >= VK_API_VERSION_1_3) {
                    found.add(adapter);
                }
            }
        }
        if (found.isEmpty()) {
            throw noDevice();
        }
        found.sort(Comparator.comparing(Adapter::isGpu)
                .thenComparing(Adapter::isDiscrete)
                .reversed());
        return found;
    }

    private static Fault noDevice() {
        return new Fault(
                Fault.Kind.UNSUPPORTED,
                "no device with Vulkan 1.3 was found; install a Vulkan loader (libvulkan1 on Debian) and your GPU's driver, or Mesa's lavapipe");
    }

    @Override
    public void close() {
        vkDestroyInstance(handle, null);
    }
}
