package dev.wavesmith.api;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.api.driver.DeviceKind;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Driver;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.Interpreter;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** Picks the device for a program by its contents. */
final class Devices {

    private Devices() {}

    static Device open(String name, byte[] contents, RunOptions options) {
        return switch (DeviceKind.of(contents)) {
            case INTERPRETER -> interpreter(name, contents, options);
            case EMULATOR -> emulator(contents, options);
            case DRIVER -> driverFor(contents).open(contents);
        };
    }

    private static Device emulator(byte[] contents, RunOptions options) {
        EmulatedDevice emulator = Backends.emulate(contents, options.limits());
        Consumer<String> trace = options.trace();
        Consumer<String> estimates = options.estimates();
        emulator = trace == null ? emulator : emulator.tracedTo(trace);
        return estimates == null ? emulator : emulator.estimatingTo(estimates);
    }

    private static Device interpreter(String name, byte[] contents, RunOptions options) {
        IrModule module = Interpreter.read(new SourceFile(name, contents));
        Interpreter interpreter = new Interpreter(module, options.limits());
        if (interpreter.kernels().isEmpty()
                && !module.triple().isAmdgcn()
                && !module.triple().isSpirv()) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, "the input is for " + module.triple() + ", not for a GPU");
        }
        return interpreter;
    }

    private static Driver driverFor(byte[] contents) {
        for (Driver driver : ServiceLoader.load(Driver.class, Devices.class.getClassLoader())) {
            if (driver.accepts(contents)) {
                return driver;
            }
        }
        throw new Fault(Fault.Kind.BAD_PROGRAM, "no driver accepts this SPIR-V; running it needs the drivers module");
    }
}
