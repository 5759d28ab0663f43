package dev.wavesmith.testkit.lit;

import dev.wavesmith.testkit.lit.TestResult.Status;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Prints a line for each test as it ends, the details of each failure, and a summary. */
public final class Progress {
    private final PrintStream out;
    private final int total;
    private final boolean quiet;
    private final Map<Status, Integer> counts = new EnumMap<>(Status.class);
    private final List<TestResult> failures = new ArrayList<>();
    private int done;

    /** Starts a report; a quiet one leaves out the tests that did not fail. */
    public Progress(PrintStream out, int total, boolean quiet) {
        this.out = out;
        this.total = total;
        this.quiet = quiet;
    }

    public void add(TestResult result) {
        done++;
        counts.merge(result.status(), 1, Integer::sum);
        String line = "[" + done + "/" + total + "] " + result.status() + ": " + result.file();
        if (result.status().isFailure()) {
            failures.add(result);
            out.println(line);
            out.print(result.details().indent(4));
        } else if (!quiet) {
            out.println(result.status() == Status.UNSUPPORTED ? line + " " + result.details() : line);
        }
        out.flush();
    }

    public void summarize() {
        if (hasFailures() && total > 1) {
            out.println("\nFailures:");
            failures.forEach(failure -> out.println("  " + failure.file()));
        }
        StringJoiner summary = new StringJoiner(", ", total + (total == 1 ? " test: " : " tests: "), "");
        counts.forEach((status, count) -> summary.add(count + " " + status.description()));
        out.println(summary);
    }

    public boolean hasUnsupported() {
        return counts.containsKey(Status.UNSUPPORTED);
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }
}
