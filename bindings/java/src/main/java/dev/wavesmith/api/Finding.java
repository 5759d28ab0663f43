package dev.wavesmith.api;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.Locale;
import java.util.concurrent.CancellationException;

/** The worst that compiling and checking a module came to; see {@link Fuzz}. */
public final class Finding {
    /** In rising order of interest. The last three are faults of the compiler. */
    public enum Kind {
        PASSED,
        INCONCLUSIVE,
        REJECTED,
        DIFFERENT,
        CRASHED;

        public boolean isFault() {
            return this != PASSED && this != INCONCLUSIVE;
        }
    }

    private final SourceFile source;
    private final Kind kind;
    private final String detail;

    /** What has to stay the same for two findings to count as one fault. */
    private final String cause;

    private Finding(SourceFile source, Kind kind, String detail, String cause) {
        this.source = source;
        this.kind = kind;
        this.detail = detail;
        this.cause = cause;
    }

    static Finding of(SourceFile source, CompileOptions options, long seed, boolean steers) {
        try {
            return of(source, Check.of(source, options), seed, steers);
        } catch (CompileException rejection) {
            String message = rejection.diagnostic().message();
            return new Finding(source, Kind.REJECTED, message, withoutNumbers(message));
        } catch (CancellationException cancellation) {
            throw cancellation;
        } catch (RuntimeException crash) {
            StackTraceElement[] trace = crash.getStackTrace();
            return new Finding(
                    source,
                    Kind.CRASHED,
                    crash + (trace.length == 0 ? "" : " at " + trace[0]),
                    withoutNumbers(crash.toString()));
        }
    }

    private static Finding of(SourceFile source, Check check, long seed, boolean steers) {
        Finding worst = new Finding(source, Kind.PASSED, "", "");
        for (String kernel : check.kernels()) {
            CheckResult result = steers ? check.run(kernel, seed) : check.sample(kernel, seed);
            if (result.outcome() == CheckResult.Outcome.DIFFERENT) {
                // The first word tells a wrong value from a fault.
                return new Finding(
                        source, Kind.DIFFERENT, result.detail(), result.detail().split(" ", 2)[0]);
            }
            if (result.outcome() == CheckResult.Outcome.INCONCLUSIVE) {
                worst = new Finding(source, Kind.INCONCLUSIVE, result.detail(), "");
            }
        }
        return worst;
    }

    private static String withoutNumbers(String message) {
        return message.lines().findFirst().orElse("").replaceAll("\\d+", "");
    }

    /** The IR that it is about. */
    public SourceFile source() {
        return source;
    }

    public Kind kind() {
        return kind;
    }

    boolean isSameFault(Finding other) {
        return kind == other.kind && cause.equals(other.cause);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (detail.isEmpty() ? "" : ": " + detail);
    }
}
