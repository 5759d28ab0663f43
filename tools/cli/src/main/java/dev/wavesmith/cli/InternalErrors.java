package dev.wavesmith.cli;

import dev.wavesmith.base.work.Recursion;
import dev.wavesmith.testkit.shell.ShellOutput;

/** Reports what is no fault of the input, in one line. */
final class InternalErrors {
    /** Set to anything, this environment variable adds the stack trace. */
    static final String TRACE_VARIABLE = "WAVESMITH_STACK_TRACE";

    private InternalErrors() {}

    /** Returns the exit status, which is not that of a diagnostic so that a test cannot take one for the other. */
    static int report(String command, Throwable failure, Environment environment) {
        if (failure instanceof OutOfMemoryError) {
            environment.report(command + ": error: out of memory; allow more with WAVESMITH_JAVA_OPTIONS=-Xmx16g");
            return 1;
        }
        if (failure instanceof StackOverflowError && !environment.variables().containsKey(TRACE_VARIABLE)) {
            environment.report(command + ": error: the input is " + Recursion.TOO_DEEP);
            return 1;
        }
        String line = command + ": internal error: "
                + failure.toString().lines().findFirst().orElse("");
        if (environment.variables().containsKey(TRACE_VARIABLE)) {
            environment.report(line);
            failure.printStackTrace(environment.err());
        } else {
            environment.report(line + " (a bug in Wavesmith; " + TRACE_VARIABLE + "=1 shows where)");
        }
        return ShellOutput.INTERNAL_ERROR;
    }
}
