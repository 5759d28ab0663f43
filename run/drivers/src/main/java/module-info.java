import org.jspecify.annotations.NullMarked;

/** Launches kernels on installed drivers. This is the only module with native dependencies. */
@NullMarked
module dev.wavesmith.drivers {
    requires dev.wavesmith.run.device;
    requires dev.wavesmith.spirv;
    requires org.lwjgl.opencl;
    requires org.lwjgl.vulkan;
    requires static org.jspecify;

    provides dev.wavesmith.run.device.Driver with
            dev.wavesmith.drivers.opencl.OpenClDriver,
            dev.wavesmith.drivers.vulkan.VulkanDriver;
}
