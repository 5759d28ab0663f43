package dev.wavesmith.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Repeated measurements of one thing. */
final class Samples {
    private static final double NANOSECONDS = 1e9;

    private final List<Double> values = new ArrayList<>();

    /** The wall time of some work, in seconds. */
    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / NANOSECONDS;
    }

    void add(double value) {
        values.add(value);
    }

    int count() {
        return values.size();
    }

    double median() {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    double greatest() {
        return Collections.max(values);
    }

    double geometricMean() {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
    }
}
