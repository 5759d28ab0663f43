package com.oracle.svm.hosted;

/** Replaces the builder's class of this name, which needs a native library just to lay out its progress report. */
public final class ProgressReporterCHelper {
    static final int MAX_CHARACTERS_PER_LINE = 120;

    private static final long UNKNOWN = -1;

    private ProgressReporterCHelper() {}

    public static int getTerminalWindowColumnsClamped() {
        return MAX_CHARACTERS_PER_LINE;
    }

    public static int getTerminalWindowColumns() {
        return MAX_CHARACTERS_PER_LINE;
    }

    public static long getPeakRSS() {
        return UNKNOWN;
    }
}
