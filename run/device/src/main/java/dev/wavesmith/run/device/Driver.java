package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import java.util.List;

/**
 * A way to run programs through a vendor's native driver. Drivers are found with {@link java.util.ServiceLoader}, so
 * that a program which only compiles needs neither them nor their native libraries.
 */
public interface Driver {
    /** The interface that it drives, such as {@code OpenCL}. */
    String name();

    /** Whether a file is the kind of program that this driver runs. */
    boolean accepts(byte[] program);

    /**
     * One line about each device, the one that {@link #open} takes first.
     *
     * @throws Fault saying what to install, if there is none
     */
    List<String> devices();

    /** Loads a program that {@link #accepts} has accepted. */
    Device open(byte[] program);
}
