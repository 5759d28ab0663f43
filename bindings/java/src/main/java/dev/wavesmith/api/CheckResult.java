package dev.wavesmith.api;

import dev.wavesmith.run.check.Verdict;
import java.util.Locale;

/** What a {@link Check} found out about one kernel. */
public final class CheckResult {
    /** The three answers. */
    public enum Outcome {
        /** The machine code stored what the IR says, on all inputs that were tried. */
        PASSED,
        /** It stored something else, or it faulted where the IR does not. */
        DIFFERENT,
        /** The inputs showed too little: the IR raced, had undefined behaviour or cannot be modelled, or not all of it ran. */
        INCONCLUSIVE
    }

    private final String kernel;
    private final Verdict verdict;

    CheckResult(String kernel, Verdict verdict) {
        this.kernel = kernel;
        this.verdict = verdict;
    }

    public String kernel() {
        return kernel;
    }

    public Outcome outcome() {
        return switch (verdict.kind()) {
            case SAME -> Outcome.PASSED;
            case DIFFERENT -> Outcome.DIFFERENT;
            case INCONCLUSIVE -> Outcome.INCONCLUSIVE;
        };
    }

    /** The first difference, the reason why there is no answer, or how much agreed; for people to read. */
    public String detail() {
        return verdict.detail();
    }

    @Override
    public String toString() {
        return kernel + ": " + outcome().name().toLowerCase(Locale.ROOT) + ": " + detail();
    }
}
