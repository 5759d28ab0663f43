package dev.wavesmith.counters;

/** The counters of a training run. It calls nothing, since whatever it called would count too. */
public final class Counters {
    /** About five times what Wavesmith and the counted part of the JDK need. */
    public static final int CAPACITY = 1 << 21;

    private static final long[] COUNTS = new long[CAPACITY];
    private static final long[] ARRIVALS = new long[CAPACITY];
    private static long clock;

    private Counters() {}

    public static void count(int counter) {
        if (COUNTS[counter]++ == 0) {
            ARRIVALS[counter] = ++clock;
        }
    }

    public static void reset() {
        for (int counter = 0; counter < CAPACITY; counter++) {
            COUNTS[counter] = 0;
        }
    }

    /** A copy of each counter's count, and of its place in the order in which they first counted. */
    public static long[][] read() {
        return new long[][] {COUNTS.clone(), ARRIVALS.clone()};
    }
}
