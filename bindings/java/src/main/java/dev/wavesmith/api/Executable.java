package dev.wavesmith.api;

import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import java.time.Duration;
import java.util.List;

/**
 * A program that is ready to run. Its contents decide the device: LLVM IR runs on the interpreter, a code object on the
 * emulator, and SPIR-V on OpenCL or Vulkan if the {@code drivers} module is present.
 *
 * {@snippet :
 * byte[] result = new byte[4 * 64];
 * try (Executable program = Executable.load("fill.hsaco", bytes, RunOptions.defaults())) {
 *     program.run(KernelLaunch.of("fill", 64).withArguments(List.of(KernelArgument.buffer(result))));
 * }
 * }
 */
public final class Executable implements AutoCloseable {
    private final String name;
    private final Device device;

    private Executable(String name, Device device) {
        this.name = name;
        this.device = device;
    }

    /**
     * Loads a program.
     *
     * @param name what messages call the file
     * @throws RunException if no device can load it
     */
    public static Executable load(String name, byte[] contents, RunOptions options) {
        try {
            return new Executable(name, Devices.open(name, contents, options));
        } catch (Fault fault) {
            throw new RunException(name, fault);
        }
    }

    /** The names of the program's kernels. */
    public List<String> kernels() {
        return device.kernels().stream().map(Signature::name).toList();
    }

    /**
     * Runs a kernel to its end. Its results are in the arrays of the launch's buffers and images.
     *
     * @throws RunException if the launch does not fit the kernel, or the kernel goes wrong
     */
    public void run(KernelLaunch launch) {
        launch(launch, (kernel, shape, arguments) -> {
            device.run(kernel, shape, arguments);
            return Duration.ZERO;
        });
    }

    /**
     * Runs a kernel as {@link #run} does, and then several times more without reading the results.
     *
     * @return the least time that a run took, by the device's own clock
     * @throws RunException also if the program is not for Vulkan
     */
    public Duration runTimed(KernelLaunch launch) {
        return launch(launch, device::runTimed);
    }

    private interface Runner {
        Duration run(Signature kernel, Launch shape, List<LaunchArgument> arguments);
    }

    private Duration launch(KernelLaunch launch, Runner runner) {
        try {
            Signature kernel = device.kernel(launch.kernel());
            List<LaunchArgument> arguments = launch.arguments();
            device.check(kernel, arguments);
            return runner.run(kernel, launch.shapeFor(kernel), arguments);
        } catch (Fault fault) {
            throw new RunException(name, fault);
        }
    }

    @Override
    public void close() {
        device.close();
    }
}
