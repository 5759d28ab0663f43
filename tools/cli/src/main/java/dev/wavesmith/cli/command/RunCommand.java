package dev.wavesmith.cli.command;

import dev.wavesmith.api.Executable;
import dev.wavesmith.api.KernelLaunch;
import dev.wavesmith.api.RunException;
import dev.wavesmith.api.RunOptions;
import dev.wavesmith.api.driver.DeviceKind;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.launch.LaunchArguments;
import dev.wavesmith.cli.launch.LaunchOptions;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import java.util.List;
import java.util.Locale;

/** {@code wavesmith run}: runs a kernel on the device that suits its file. */
public final class RunCommand implements Command {
    private static final Option TRACE = Option.flag("trace", "Print each emulated instruction and its results");
    private static final Option CYCLES = Option.flag("cycles", "Estimate the emulated cycles, to compare compilations");

    private static final Option TIME = Option.flag("time", "Repeat the kernel on Vulkan, and print its best time");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Run a kernel: IR on the interpreter, a code object on the emulator, SPIR-V on OpenCL or Vulkan",
                "FILE ARGUMENT...",
                List.of(
                        LaunchOptions.KERNEL,
                        LaunchOptions.GLOBAL,
                        LaunchOptions.LOCAL,
                        LaunchOptions.OFFSET,
                        LaunchOptions.STEP_LIMIT,
                        LaunchOptions.THREADS,
                        TRACE,
                        CYCLES,
                        TIME),
                List.of(
                        "wavesmith run saxpy.hsaco --global 4 i32:4 f32:2 'f32[]:1,2,3,4' 'f32[4]'",
                        "wavesmith run sum.ll --kernel sum --global 1024 --local 64 in:data out:sums:64 local:256",
                        "wavesmith run step.spv --global 8,8 inout:before:after bytes:0000803f",
                        "wavesmith run blur.hsaco --global 2,2 'image:2x2:r-f32:f32[]:1,2,3,4' sampler:linear,edge"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        List<String> operands = arguments.operands();
        if (operands.isEmpty()) {
            throw new UsageException("no file to run");
        }
        String file = operands.getFirst();
        LaunchArguments values = new LaunchArguments(operands.subList(1, operands.size()), environment);
        byte[] contents = environment.source(file).bytes();
        refuseIdleOptions(arguments, contents);
        RunOptions options = LaunchOptions.limits(arguments).withOutput(environment.out()::print);
        if (arguments.has(TRACE)) {
            options = options.withTrace(environment.out()::println);
        }
        if (arguments.has(CYCLES)) {
            options = options.withCycleEstimate(environment.out()::println);
        }
        try (Executable program = Executable.load(Environment.displayName(file), contents, options)) {
            KernelLaunch launch = LaunchOptions.launch(kernelName(arguments, program), arguments)
                    .withArguments(values.values());
            if (arguments.has(TIME)) {
                environment
                        .out()
                        .println(String.format(
                                Locale.ROOT,
                                "time: %.1f us",
                                program.runTimed(launch).toNanos() / 1e3));
            } else {
                program.run(launch);
            }
        } catch (RunException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
        values.deliverResults();
        return 0;
    }

    /** An option that the file's device has no use for is an error, lest it seem to have been obeyed. */
    private static void refuseIdleOptions(CommandArguments arguments, byte[] contents) {
        DeviceKind device = DeviceKind.of(contents);
        for (Option option : List.of(TRACE, CYCLES)) {
            if (arguments.has(option) && device != DeviceKind.EMULATOR) {
                throw new UsageException(option + " needs machine code, which runs on the emulator");
            }
        }
        for (Option option : List.of(LaunchOptions.STEP_LIMIT, LaunchOptions.THREADS)) {
            if (arguments.has(option) && device == DeviceKind.DRIVER) {
                throw new UsageException(option + " needs IR or machine code; SPIR-V runs on a driver");
            }
        }
    }

    private static String kernelName(CommandArguments arguments, Executable program) {
        String name = arguments.find(LaunchOptions.KERNEL);
        if (name != null) {
            return name;
        }
        List<String> kernels = program.kernels();
        if (kernels.size() != 1) {
            throw new UsageException(
                    kernels.isEmpty()
                            ? "the file has no kernel"
                            : "choose a kernel with " + LaunchOptions.KERNEL + ": " + String.join(", ", kernels));
        }
        return kernels.getFirst();
    }
}
