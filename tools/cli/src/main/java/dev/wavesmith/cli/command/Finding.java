package dev.wavesmith.cli.command;

import dev.wavesmith.api.Check;
import dev.wavesmith.api.CheckResult;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.Locale;

/**
 * The worst that compiling and checking a module came to.
 *
 * @param cause what has to stay the same for two findings to count as one fault
 */
record Finding(Kind kind, String cause, String detail) {
    /** In rising order of interest. */
    enum Kind {
        PASSED,
        INCONCLUSIVE,
        REJECTED,
        DIFFERENT,
        CRASHED;

        boolean isFault() {
            return this != PASSED && this != INCONCLUSIVE;
        }
    }

    static Finding of(SourceFile source, CompileOptions options, long seed, boolean steers) {
        try {
            return of(Check.of(source, options), seed, steers);
        } catch (CompileException rejection) {
            return new Finding(
                    Kind.REJECTED,
                    withoutNumbers(rejection.diagnostic().message()),
                    rejection.diagnostic().message());
        } catch (RuntimeException crash) {
            StackTraceElement[] trace = crash.getStackTrace();
            return new Finding(
                    Kind.CRASHED,
                    withoutNumbers(crash.toString()),
                    crash + (trace.length == 0 ? "" : " at " + trace[0]));
        }
    }

    private static Finding of(Check check, long seed, boolean steers) {
        Finding worst = new Finding(Kind.PASSED, "", "");
        for (String kernel : check.kernels()) {
            CheckResult result = steers ? check.run(kernel, seed) : check.sample(kernel, seed);
            if (result.outcome() == CheckResult.Outcome.DIFFERENT) {
                // The first word tells a wrong value from a fault.
                return new Finding(Kind.DIFFERENT, result.detail().split(" ", 2)[0], result.detail());
            }
            if (result.outcome() == CheckResult.Outcome.INCONCLUSIVE) {
                worst = new Finding(Kind.INCONCLUSIVE, "", result.detail());
            }
        }
        return worst;
    }

    private static String withoutNumbers(String message) {
        return message.lines().findFirst().orElse("").replaceAll("\\d+", "");
    }

    boolean isSameFault(Finding other) {
        return kind == other.kind && cause.equals(other.cause);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (detail.isEmpty() ? "" : ": " + detail);
    }
}
