package dev.wavesmith.execution.device;

/**
 * How much the interpreter or the emulator may spend on a run.
 *
 * @param steps the most instructions that one wave, or one interpreted work-item, may execute
 * @param threads how many work-groups may run at once; with 1 they run in order, so that atomics repeat exactly
 */
public record RunLimits(long steps, int threads) {
    public static final long DEFAULT_STEPS = 100_000_000;

    public static RunLimits defaults() {
        return new RunLimits(DEFAULT_STEPS, Runtime.getRuntime().availableProcessors());
    }
}
