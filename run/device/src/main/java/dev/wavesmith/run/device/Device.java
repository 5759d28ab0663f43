package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import java.time.Duration;
import java.util.List;

/** A machine with one program loaded: the interpreter, the emulator, or an OpenCL or Vulkan driver. */
public interface Device extends AutoCloseable {
    /** The program's kernels, in the order of its file. */
    List<Signature> kernels();

    /**
     * Runs a kernel to its end. Buffers and images are changed in place.
     *
     * @param arguments arguments that {@link #check} has accepted
     * @throws Fault if the kernel goes wrong, or does something that this device cannot
     */
    void run(Signature kernel, Launch launch, List<LaunchArgument> arguments);

    /** Runs a kernel as {@link #run} does, then several times more, and returns the least time that the device took. */
    default Duration runTimed(Signature kernel, Launch launch, List<LaunchArgument> arguments) {
        throw new Fault(Fault.Kind.UNSUPPORTED, "only a module for Vulkan can be timed");
    }

    /** Throws a fault unless this device can run the kernel with these arguments. */
    default void check(Signature kernel, List<LaunchArgument> arguments) {
        kernel.check(arguments);
    }

    /** The kernel of this name. */
    default Signature kernel(String name) {
        List<Signature> kernels = kernels();
        for (Signature kernel : kernels) {
            if (kernel.name().equals(name)) {
                return kernel;
            }
        }
        List<String> names = kernels.stream().map(Signature::name).toList();
        String choices = names.isEmpty() ? "the file has none" : "the file has " + String.join(", ", names);
        throw new Fault(Fault.Kind.BAD_LAUNCH, "no kernel named '" + name + "'; " + choices);
    }

    @Override
    default void close() {}
}
