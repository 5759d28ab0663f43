package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a build waits for: the wall time of both compilers' processes, start-up included, in alternating rounds. */
final class WholeProcesses {
    /** Short runs vary more, and cost little to repeat. */
    private static final int TINY_REPEATS = 7;

    private final String target;
    private final Table table;

    private WholeProcesses(String target) {
        this.target = target;
        table = new Table("Whole processes, " + target, "work", "Wavesmith, s", "llc, s", "speed-up");
    }

    static Table measure(Corpus corpus, Effort effort) throws IOException {
        WholeProcesses races = new WholeProcesses(corpus.target());
        Path tiny = Path.of(corpus.target().equals(Corpus.SPIRV) ? "examples/portable/saxpy.ll" : "examples/saxpy.ll");
        races.race("a batch of " + corpus.modules().size() + " modules", corpus.modules(), effort.rounds());
        races.race("the largest module", List.of(corpus.largest()), effort.rounds());
        races.race("one tiny kernel", List.of(tiny), TINY_REPEATS * effort.rounds());
        return races.table;
    }

    private void race(String work, List<Path> modules, int rounds) throws IOException {
        Path ourFolder = Processes.folder("ours");
        Path peerFolder = Processes.folder("peer");
        Samples ours = new Samples();
        Samples peer = new Samples();
        for (int round = 0; round < rounds; round++) {
            ours.add(Samples.seconds(() -> Llc.OURS.compileAll(target, modules, ourFolder)));
            peer.add(Samples.seconds(() -> Llc.PEER.compileAll(target, modules, peerFolder)));
        }
        table.race(work + ", " + target, ours.median(), peer.median());
    }
}
