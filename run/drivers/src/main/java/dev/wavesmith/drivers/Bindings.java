package dev.wavesmith.drivers;

import dev.wavesmith.run.fault.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.lwjgl.Version;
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
        if (unpacksItself() && Configuration.SHARED_LIBRARY_EXTRACT_PATH.get() == null) {
            String release = Version.getVersion().replace(' ', '-') + "-" + Platform.getArchitecture();
            Path folder = firstUsable(List.of(
                    Path.of(System.getProperty("java.io.tmpdir"), "lwjgl_" + System.getProperty("user.name"), release),
                    Path.of(System.getProperty("user.home"), ".lwjgl", release)));
            Configuration.SHARED_LIBRARY_EXTRACT_PATH.set(folder.toString());
        }
    }

    /** The launchers and the native build have LWJGL's library as a file. From Maven it comes in a jar. */
    private static boolean unpacksItself() {
        return Configuration.LIBRARY_PATH.get("").isEmpty()
                && System.getProperty("org.graalvm.nativeimage.imagecode") == null;
    }

    /** These are LWJGL's own choices, but between the two it would try the working folder. */
    static Path firstUsable(List<Path> folders) {
        return folders.stream()
                .filter(Bindings::canHoldLibrary)
                .findFirst()
                .orElseThrow(() -> new Fault(
                        Fault.Kind.UNSUPPORTED,
                        "LWJGL's library cannot be unpacked into any of " + folders + "; name a folder with -D"
                                + Configuration.SHARED_LIBRARY_EXTRACT_PATH.getProperty()));
    }

    private static boolean canHoldLibrary(Path folder) {
        try {
            // A user without a home has a question mark for one, which would lead into the working folder.
            if (!folder.isAbsolute()) {
                return false;
            }
            Path probe = Files.createTempFile(Files.createDirectories(folder), "probe", "");
            boolean runs = probe.toFile().setExecutable(true) && Files.isExecutable(probe);
            Files.delete(probe);
            return runs;
        } catch (IOException unusable) {
            return false;
        }
    }
}
