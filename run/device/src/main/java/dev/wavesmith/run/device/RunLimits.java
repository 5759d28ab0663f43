package dev.wavesmith.run.device;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * How much the interpreter or the emulator may spend on a run, and where it prints.
 *
 * @param steps the most instructions that one wave, or one interpreted work-item, may execute
 * @param threads how many work-groups may run at once; with 1 they run in order, so that atomics repeat exactly
 * @param isCancelled asked now and then, on any of those threads
 * @param output takes the text of each {@code printf}, one at a time
 */
public record RunLimits(long steps, int threads, BooleanSupplier isCancelled, Consumer<String> output) {

    /** Enough for real kernels, and yet an endless loop is reported within seconds. */
    public static final long DEFAULT_STEPS = 100_000_000;

    public RunLimits(long steps, int threads) {
        this(steps, threads, () -> false, _ -> {});
    }

    public static RunLimits defaults() {
        return new RunLimits(DEFAULT_STEPS, Runtime.getRuntime().availableProcessors());
    }

    public RunLimits withSteps(long limit) {
        return new RunLimits(limit, threads, isCancelled, output);
    }

    public RunLimits withThreads(int count) {
        return new RunLimits(steps, count, isCancelled, output);
    }

    public RunLimits until(BooleanSupplier cancellation) {
        return new RunLimits(steps, threads, cancellation, output);
    }

    public RunLimits printingTo(Consumer<String> text) {
        return new RunLimits(steps, threads, isCancelled, text);
    }

    /** Throws a {@link CancellationException} if the run is no longer wanted. */
    public void checkCancelled() {
        if (isCancelled.getAsBoolean()) {
            throw new CancellationException("the run was cancelled");
        }
    }
}
