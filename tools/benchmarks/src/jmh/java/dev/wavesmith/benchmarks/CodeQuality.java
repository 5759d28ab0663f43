package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Sets each kernel's machine code against llc's. The figures of every kernel go to a file beside the objects. */
final class CodeQuality {
    /** Registers are handed out in blocks, of this size on most GPUs. */
    private static final int VGPR_BLOCK = 8;

    private record Pair(String name, CompiledKernel ours, CompiledKernel peer) {}

    /** A way to measure a kernel, where less is better. */
    private record Measure(String name, Function<CompiledKernel, OptionalDouble> figure) {
        OptionalDouble ratio(Pair pair) {
            OptionalDouble ours = figure.apply(pair.ours());
            OptionalDouble peer = figure.apply(pair.peer());
            return ours.isPresent() && peer.isPresent()
                    ? OptionalDouble.of(ours.getAsDouble() / peer.getAsDouble())
                    : OptionalDouble.empty();
        }
    }

    private static final List<Measure> MEASURES = List.of(
            new Measure("instructions, without padding and hints", kernel -> OptionalDouble.of(kernel.instructions())),
            new Measure(
                    "VGPRs, in blocks of " + VGPR_BLOCK,
                    kernel -> OptionalDouble.of(Math.max(1, Math.ceilDiv(kernel.vgprs(), VGPR_BLOCK)))),
            new Measure("estimated cycles", kernel -> kernel.cycles(false)),
            new Measure("estimated cycles, stalls hidden", kernel -> kernel.cycles(true)));

    private CodeQuality() {}

    static Table measure(Corpus corpus) throws IOException {
        List<Pair> pairs = compile(corpus);
        Table table = new Table(
                "Code, ours ÷ llc's, " + corpus.target(), "measure", "kernels", "geometric mean", "worst kernel");
        for (Measure measure : MEASURES) {
            Samples ratios = new Samples();
            pairs.forEach(pair -> measure.ratio(pair).ifPresent(ratios::add));
            table.row(measure.name(), ratios.count(), ratios.geometricMean(), ratios.greatest());
        }
        long spilling = pairs.stream()
                .filter(pair -> pair.ours().scratchBytes() > pair.peer().scratchBytes())
                .count();
        table.row("kernels with more scratch memory", spilling, "", "");
        writeDetails(pairs, corpus.target());
        return table;
    }

    private static List<Pair> compile(Corpus corpus) throws IOException {
        Path ourFolder = Processes.folder("ours");
        Path peerFolder = Processes.folder("peer");
        Llc.OURS.compileAll(corpus.target(), corpus.modules(), ourFolder);
        Llc.PEER.compileAll(corpus.target(), corpus.modules(), peerFolder);
        List<Pair> pairs = new ArrayList<>();
        for (Path module : corpus.modules()) {
            Map<String, CompiledKernel> ours = CompiledKernel.readAll(Llc.objectOf(module, ourFolder));
            CompiledKernel.readAll(Llc.objectOf(module, peerFolder)).forEach((kernel, peer) -> {
                String name = Corpus.nameOf(module) + ":" + kernel;
                pairs.add(new Pair(name, Objects.requireNonNull(ours.get(kernel), name), peer));
            });
        }
        return pairs;
    }

    private static void writeDetails(List<Pair> pairs, String target) throws IOException {
        Table table = new Table("Ours ÷ llc's, " + target, "kernel", "instructions", "VGPRs", "cycles", "busy cycles");
        for (Pair pair : pairs) {
            List<Object> cells = new ArrayList<>(List.of(pair.name()));
            MEASURES.forEach(measure -> cells.add(measure.ratio(pair).orElse(Double.NaN)));
            table.row(cells.toArray());
        }
        Files.writeString(Processes.folder("").resolve("kernels-" + target + ".md"), table.toMarkdown());
    }
}
