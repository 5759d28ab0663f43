package dev.wavesmith.benchmarks;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.PassOptions;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The JMH benchmarks. One operation takes the whole corpus. */
@State(Scope.Benchmark)
public class CorpusBenchmarks {
    private static final PassOptions TIMED = new PassOptions(Set.of(), false, null, false, true);

    @Param("gfx1100")
    public String target = "";

    @Param("1000")
    public int modules;

    private final List<SourceFile> sources = new ArrayList<>();

    /** Milliseconds inside {@link #passes}. Each pass changes its input, so none can be repeated by itself. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class PassTimes {
        public double operations;
        public double irPasses;
        public double selection;
        public double scheduling;
        public double registers;
        public double otherMachinePasses;

        void add(String pass, double milliseconds, List<String> machinePasses) {
            switch (pass) {
                case "total" -> operations++;
                case "select-instructions" -> selection += milliseconds;
                case "schedule", "fill-stalls" -> scheduling += milliseconds;
                case "coalesce-copies", "assign-registers" -> registers += milliseconds;
                default -> {
                    if (machinePasses.contains(pass)) {
                        otherMachinePasses += milliseconds;
                    } else {
                        irPasses += milliseconds;
                    }
                }
            }
        }
    }

    /** The corpus, already read. */
    @State(Scope.Benchmark)
    public static class Modules {
        final List<IrModule> all = new ArrayList<>();

        @Setup
        public void read(CorpusBenchmarks corpus) {
            corpus.sources.forEach(source -> all.add(IrReader.read(source)));
        }
    }

    @Setup
    public void load() throws IOException {
        for (Path module : Corpus.load(target, modules).modules()) {
            sources.add(SourceFile.read(module));
        }
    }

    @Benchmark
    public void compile(Blackhole sink) {
        for (SourceFile source : sources) {
            sink.consume(InProcess.compile(source, target, PassRunner.plain()));
        }
    }

    @Benchmark
    public void read(Blackhole sink) {
        for (SourceFile source : sources) {
            sink.consume(new IrReader(source).withoutVerifying().read());
        }
    }

    @Benchmark
    public void verify(Modules modules) {
        modules.all.forEach(Verifier::verify);
    }

    /** As {@link #compile}, with {@code -time-passes}. */
    @Benchmark
    public void passes(PassTimes times, Blackhole sink) {
        StringBuilder log = new StringBuilder();
        PassRunner runner = new PassRunner(TIMED, log);
        for (SourceFile source : sources) {
            sink.consume(InProcess.compile(source, target, runner));
        }
        runner.reportTimes();
        Request request = Backends.request(target, "", Request.DEFAULT_LEVEL, Request.Output.OBJECT);
        List<String> steps = Backends.of(request.triple()).steps(request);
        List<String> machinePasses = steps.subList(steps.indexOf("select-instructions") + 1, steps.size());
        for (String line : log.toString().lines().toList()) {
            String[] words = line.strip().split(" +", -1);
            times.add(words[words.length - 1], Double.parseDouble(words[0]), machinePasses);
        }
    }
}
