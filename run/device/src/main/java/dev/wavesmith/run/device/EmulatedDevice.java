package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An emulator with one program of machine code loaded. */
public interface EmulatedDevice extends Device {
    /** Loads the programs of one family of GPUs. */
    interface Loader {
        /**
         * Null if the file is not meant for this family.
         *
         * @throws Fault if it is, but cannot be loaded
         */
        @Nullable
        EmulatedDevice load(byte[] program, RunLimits limits);
    }

    /** An emulator of the same code with other limits, which tells nobody what it does. */
    EmulatedDevice within(RunLimits limits);

    /** An emulator that also gives a line for each instruction that it runs. */
    EmulatedDevice tracedTo(Consumer<String> lines);

    /** An emulator that also gives its estimate of the cycles that each launch would take. */
    EmulatedDevice estimatingTo(Consumer<String> lines);

    /** How many work-items of a kernel run in step, as one sub-group. */
    int waveSize(Signature kernel);

    /** Whether its runtime says that the largest sub-group of a launch is no larger than the work-group. */
    default boolean clipsSubGroups() {
        return true;
    }
}
