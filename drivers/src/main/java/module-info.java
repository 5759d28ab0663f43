import org.jspecify.annotations.NullMarked;

/** Launches kernels on installed drivers. This is the only module with native dependencies. */
@NullMarked
module dev.wavesmith.drivers {
    requires static org.jspecify;
    requires dev.wavesmith.execution;
    requires dev.wavesmith.spirv;
    requires org.lwjgl.opencl;
    requires org.lwjgl.vulkan;

    provides dev.wavesmith.execution.device.Driver with
            dev.wavesmith.drivers.opencl.OpenClDriver,
            dev.wavesmith.drivers.vulkan.VulkanDriver;
}
