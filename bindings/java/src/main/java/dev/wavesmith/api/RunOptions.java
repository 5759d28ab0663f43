package dev.wavesmith.api;

import dev.wavesmith.run.device.RunLimits;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the interpreter and the emulator run kernels. Each {@code with} method returns a changed copy. */
public final class RunOptions {
    private final RunLimits limits;
    private final @Nullable Consumer<String> trace;
    private final @Nullable Consumer<String> estimates;

    private RunOptions(RunLimits limits, @Nullable Consumer<String> trace, @Nullable Consumer<String> estimates) {
        this.estimates = estimates;
        this.limits = limits;
        this.trace = trace;
    }

    /** All cores, and 100 million steps. What a kernel prints is dropped. */
    public static RunOptions defaults() {
        return new RunOptions(RunLimits.defaults(), null, null);
    }

    /** Sets the most instructions that one wave, or one interpreted work-item, may execute. */
    public RunOptions withStepLimit(long steps) {
        return new RunOptions(limits.withSteps(steps), trace, estimates);
    }

    /** Sets how many work-groups may run at once. With 1 they run in order, so that atomics repeat exactly. */
    public RunOptions withThreads(int threads) {
        return new RunOptions(limits.withThreads(threads), trace, estimates);
    }

    /**
     * Lets a run on the interpreter or the emulator be stopped. They ask every few thousand steps, on any of their
     * threads, and on true the run ends with a {@link java.util.concurrent.CancellationException}.
     */
    public RunOptions withCancellation(BooleanSupplier isCancelled) {
        return new RunOptions(limits.until(isCancelled), trace, estimates);
    }

    /** Has the interpreter and the emulator give the text of each {@code printf} to this, one call at a time. */
    public RunOptions withOutput(Consumer<String> text) {
        return new RunOptions(limits.printingTo(text), trace, estimates);
    }

    /** Has the emulator describe each instruction that it executes, in lines that are meant for people to read. */
    public RunOptions withTrace(Consumer<String> lines) {
        return new RunOptions(limits, lines, estimates);
    }

    /** Has the emulator estimate the cycles of each run, in a line that is meant for people to read. */
    public RunOptions withCycleEstimate(Consumer<String> lines) {
        return new RunOptions(limits, trace, lines);
    }

    @Nullable
    Consumer<String> estimates() {
        return estimates;
    }

    RunLimits limits() {
        return limits;
    }

    @Nullable
    Consumer<String> trace() {
        return trace;
    }
}
