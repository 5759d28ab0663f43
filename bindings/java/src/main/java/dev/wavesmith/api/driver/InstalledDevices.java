package dev.wavesmith.api.driver;

import dev.wavesmith.run.device.Driver;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The devices of this machine. */
public final class InstalledDevices {
    private InstalledDevices() {}

    /** A line for each device; for a driver without any, a line that says what to install. */
    public static List<String> describe() {
        List<String> lines = new ArrayList<>(List.of(
                "interpreter: built in, runs LLVM IR", "emulator: built in, runs AMDGPU code objects and zebins"));
        for (Driver driver : ServiceLoader.load(Driver.class, InstalledDevices.class.getClassLoader())) {
            try {
                driver.devices().forEach(device -> lines.add(driver.name() + ": " + device));
            } catch (Fault none) {
                lines.add(driver.name() + ": " + none.getMessage());
            }
        }
        return lines;
    }
}
