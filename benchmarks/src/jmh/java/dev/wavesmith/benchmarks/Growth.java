package dev.wavesmith.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import java.lang.management.ManagementFactory;

/**
 * How the cost of a warm compile rises with ten times the input. Memory is all that a compile allocates, which bounds
 * what it needs at once and does not depend on when the collector runs.
 */
final class Growth {
    private static final int SMALL = 500;
    private static final int FACTOR = 10;
    private static final double MEGABYTE = 1e6;
    private static final double MILLISECONDS = 1e3;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /** The least of several compiles, in each respect. */
    private record Cost(double milliseconds, double megabytes) {}

    private Growth() {}

    static Table measure(Corpus corpus, Effort effort) {
        Table table = new Table(
                "Growth from " + SMALL + " to " + SMALL * FACTOR + " loads, " + corpus.target(),
                "shape",
                "small, ms",
                "large, ms",
                "time ratio",
                "small, MB",
                "large, MB",
                "memory ratio");
        double seconds = effort.warmUpSeconds() / (4.0 * Shape.values().length);
        for (Shape shape : Shape.values()) {
            // The first large compiles also warm the JVM up, so that neither size meets slower code than the other.
            Cost first = cost(shape, SMALL * FACTOR, corpus.target(), 2 * seconds);
            Cost small = cost(shape, SMALL, corpus.target(), seconds);
            Cost large = first.milliseconds() > 2 * seconds * MILLISECONDS
                    ? first
                    : cost(shape, SMALL * FACTOR, corpus.target(), seconds);
            table.row(
                    shape.label(),
                    small.milliseconds(),
                    large.milliseconds(),
                    large.milliseconds() / small.milliseconds(),
                    small.megabytes(),
                    large.megabytes(),
                    large.megabytes() / small.megabytes());
        }
        return table;
    }

    private static Cost cost(Shape shape, int size, String target, double budgetSeconds) {
        SourceFile source = SourceFile.of(shape.label(), shape.module(size));
        Samples times = new Samples();
        Samples bytes = new Samples();
        for (double spent = 0; spent < budgetSeconds; ) {
            long before = THREADS.getTotalThreadAllocatedBytes();
            double seconds = Samples.seconds(() -> InProcess.compile(source, target, PassRunner.plain()));
            bytes.add((THREADS.getTotalThreadAllocatedBytes() - before) / MEGABYTE);
            times.add(seconds * MILLISECONDS);
            spent += seconds;
        }
        return new Cost(times.least(), bytes.least());
    }
}
