package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What a long-lived JVM gets from the library on one thread, as JMH measures it. */
final class WarmLibrary {
    private static final int START_UP_ROUNDS = 21;
    private static final double MILLISECONDS = 1e3;
    /** Reading, verifying and the SPIR-V back end are little code, which the JIT compiler gets through sooner. */
    private static final int SHORT_WARM_UP_DIVISOR = 4;

    private static final List<Map.Entry<String, String>> COUNTERS = List.of(
            Map.entry("irPasses", "passes on IR"),
            Map.entry("selection", "select instructions"),
            Map.entry("scheduling", "schedule"),
            Map.entry("registers", "coalesce and assign registers"),
            Map.entry("otherMachinePasses", "other passes on machine code"));

    private WarmLibrary() {}

    /** Against llc on one file after another, less the time that it takes for as many empty files. */
    static Table throughput(Corpus corpus, Effort effort) throws IOException {
        int divisor = corpus.target().equals(Corpus.SPIRV) ? SHORT_WARM_UP_DIVISOR : 1;
        double ours = milliseconds(run("compile", corpus, effort, divisor)) / MILLISECONDS;

        Path folder = Processes.folder("peer");
        Path empty = Files.writeString(folder.resolve("empty.ll"), "");
        Samples startUp = new Samples();
        for (int round = 0; round < START_UP_ROUNDS; round++) {
            startUp.add(peerSeconds(corpus, empty, folder));
        }
        double peer = 0;
        for (Path module : corpus.modules()) {
            peer += peerSeconds(corpus, module, folder) - startUp.median();
        }
        Table table = new Table(
                "The warm library, " + corpus.target(), "work", "Wavesmith, s", "llc less start-up, s", "speed-up");
        table.race("warm, on one thread, " + corpus.target(), ours, peer);
        return table;
    }

    private static double peerSeconds(Corpus corpus, Path module, Path folder) {
        return Samples.seconds(() -> Processes.run(Llc.PEER.command(corpus.target(), module, folder)));
    }

    static Table phases(Corpus corpus, Effort effort) {
        double read = milliseconds(run("read", corpus, effort, SHORT_WARM_UP_DIVISOR));
        double verify = milliseconds(run("verify", corpus, effort, SHORT_WARM_UP_DIVISOR));
        RunResult passes = run("passes", corpus, effort, 1);
        double total = milliseconds(passes);

        Table table = new Table("The warm library by phase, " + corpus.target(), "phase", "ms", "share");
        table.row("read", read, read / total);
        table.row("verify", verify, verify / total);
        double rest = total - read - verify;
        for (Map.Entry<String, String> counter : COUNTERS) {
            double time = counter(passes, counter.getKey()) / counter(passes, "operations");
            table.row(counter.getValue(), time, time / total);
            rest -= time;
        }
        table.row("encode and write (the remainder)", rest, rest / total);
        table.row("all", total, 1.0);
        return table;
    }

    private static double milliseconds(RunResult result) {
        return result.getPrimaryResult().getScore();
    }

    private static double counter(RunResult result, String name) {
        return Objects.requireNonNull(result.getSecondaryResults().get(name)).getScore();
    }

    private static RunResult run(String method, Corpus corpus, Effort effort, int warmUpDivisor) {
        Options options = new OptionsBuilder()
                .include(CorpusBenchmarks.class.getName() + "." + method + "$")
                .param("target", corpus.target())
                .param("modules", String.valueOf(corpus.modules().size()))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MILLISECONDS)
                .forks(1)
                .jvmArgsAppend(InProcess.ONE_THREAD.toArray(String[]::new))
                .warmupIterations(1)
                .warmupTime(TimeValue.seconds(Math.max(1, effort.warmUpSeconds() / warmUpDivisor)))
                .measurementIterations(effort.rounds())
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        try {
            return new Runner(options).runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException("JMH could not run " + method, e);
        }
    }
}
