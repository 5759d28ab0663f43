package dev.wavesmith.benchmarks;

/**
 * How often a measurement is repeated.
 *
 * @param rounds the timings whose median counts
 * @param warmUpSeconds how long the JIT compiler gets before them
 */
record Effort(int rounds, int warmUpSeconds) {
    static final Effort FULL = new Effort(3, 24);
    static final Effort QUICK = new Effort(1, 1);
}
