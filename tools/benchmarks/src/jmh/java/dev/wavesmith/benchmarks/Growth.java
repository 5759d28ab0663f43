package dev.wavesmith.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How the cost of a compile rises with ten times the input: the time of a whole process less that for the least input,
 * and the time and memory of the warm library. Memory is all that a compile allocates, which bounds what it needs at once
 * and does not depend on when the collector runs.
 */
final class Growth {
    private static final int SMALL = 500;
    private static final int FACTOR = 10;
    private static final int TURNS_PER_ROUND = 3;
    private static final double MEGABYTE = 1e6;
    private static final double MILLISECONDS = 1e3;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private record Cost(double milliseconds, double megabytes) {
        /** In each respect. */
        static Cost median(List<Cost> costs) {
            Samples times = new Samples();
            Samples sizes = new Samples();
            costs.forEach(cost -> times.add(cost.milliseconds));
            costs.forEach(cost -> sizes.add(cost.megabytes));
            return new Cost(times.median(), sizes.median());
        }
    }

    private Growth() {}

    static Table measure(Corpus corpus, Effort effort) throws IOException {
        Table table = new Table(
                "Growth from " + SMALL + " to " + SMALL * FACTOR + " loads, " + corpus.target(),
                "shape",
                "process, ms",
                "ratio",
                "warm, ms",
                "ratio",
                "memory, MB",
                "ratio");
        // All shapes and sizes take turns, so that none meets slower code than another while the JVM warms up.
        Map<Shape, List<Cost>> smalls = new EnumMap<>(Shape.class);
        Map<Shape, List<Cost>> larges = new EnumMap<>(Shape.class);
        for (int round = 0; round < TURNS_PER_ROUND * effort.rounds(); round++) {
            for (Shape shape : Shape.values()) {
                larges.computeIfAbsent(shape, _ -> new ArrayList<>()).add(cost(shape, SMALL * FACTOR, corpus.target()));
                smalls.computeIfAbsent(shape, _ -> new ArrayList<>()).add(cost(shape, SMALL, corpus.target()));
            }
        }
        for (Shape shape : Shape.values()) {
            Cost small = Cost.median(Objects.requireNonNull(smalls.get(shape)));
            Cost large = Cost.median(Objects.requireNonNull(larges.get(shape)));
            double empty = processMilliseconds(shape, 1, corpus.target(), effort);
            double smallProcess = processMilliseconds(shape, SMALL, corpus.target(), effort) - empty;
            double largeProcess = processMilliseconds(shape, SMALL * FACTOR, corpus.target(), effort) - empty;
            table.row(
                    shape.label(),
                    largeProcess,
                    largeProcess / smallProcess,
                    large.milliseconds(),
                    large.milliseconds() / small.milliseconds(),
                    large.megabytes(),
                    large.megabytes() / small.megabytes());
        }
        return table;
    }

    private static double processMilliseconds(Shape shape, int size, String target, Effort effort) throws IOException {
        Path folder = Processes.folder("growth");
        Path module = Files.writeString(folder.resolve("shape.ll"), shape.module(size));
        Samples samples = new Samples();
        for (int round = 0; round < effort.rounds(); round++) {
            samples.add(Samples.seconds(() -> Processes.run(Llc.OURS.command(target, module, folder))));
        }
        return samples.median() * MILLISECONDS;
    }

    private static Cost cost(Shape shape, int size, String target) {
        SourceFile source = SourceFile.of(shape.label(), shape.module(size));
        long before = THREADS.getTotalThreadAllocatedBytes();
        double seconds = Samples.seconds(() -> InProcess.compile(source, target, PassRunner.plain()));
        return new Cost(seconds * MILLISECONDS, (THREADS.getTotalThreadAllocatedBytes() - before) / MEGABYTE);
    }
}
