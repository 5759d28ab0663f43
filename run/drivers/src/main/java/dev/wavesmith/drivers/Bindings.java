package dev.wavesmith.drivers;

import org.lwjgl.system.Configuration;
import org.lwjgl.system.Platform;

/** LWJGL's settings. It reads each one once, so whichever driver comes first has to make those of both. */
public final class Bindings {
    /** The default of 64 KB cannot hold the list of extensions of a large Vulkan driver. */
    private static final int STACK_KILOBYTES = 1024;

    /** LWJGL looks for the name without a version, which only development packages install. */
    private static final String LINUX_OPENCL_LOADER = "libOpenCL.so.1";

    private Bindings() {}

    /** Comes before any other use of LWJGL. What the application has set stays. */
    public static void configure() {
        if (Configuration.STACK_SIZE.get() == null) {
            Configuration.STACK_SIZE.set(STACK_KILOBYTES);
        }
        if (Platform.get() == Platform.LINUX && Configuration.OPENCL_LIBRARY_NAME.get() == null) {
            Configuration.OPENCL_LIBRARY_NAME.set(LINUX_OPENCL_LOADER);
        }
    }
}
