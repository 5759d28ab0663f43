package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** What a build waits for: the wall time of the compilers' processes, start-up included, in alternating rounds. */
final class WholeProcesses {
    /** Short runs vary more, and cost little to repeat. */
    private static final int TINY_REPEATS = 7;

    private final String target;
    private final Table table;

    private WholeProcesses(String target) {
        this.target = target;
        table = new Table(
                "Whole processes, " + target, "work", "native, s", "llc, s", "speed-up", "JVM, s", "JVM's speed-up");
    }

    static Table measure(Corpus corpus, Effort effort) throws IOException {
        String target = corpus.target();
        List<Path> modules = corpus.modules();
        Path folder = Processes.folder("objects");
        WholeProcesses races = new WholeProcesses(target);
        races.race(
                modules.size() + " modules, a process each",
                effort.rounds(),
                llc -> llc.compileEach(target, modules, folder));
        races.race("the same as a batch", effort.rounds(), llc -> llc.compileAll(target, modules, folder));
        races.race(
                "the largest module",
                effort.rounds(),
                llc -> Processes.run(llc.command(target, corpus.largest(), folder)));
        races.race(
                "one tiny kernel",
                TINY_REPEATS * effort.rounds(),
                llc -> Processes.run(llc.command(target, corpus.tiny(), folder)));
        return races.table;
    }

    private void race(String work, int rounds, Consumer<Llc> compile) {
        Samples ours = new Samples();
        Samples peer = new Samples();
        Samples jvm = new Samples();
        for (int round = 0; round < rounds; round++) {
            ours.add(Samples.seconds(() -> compile.accept(Llc.NATIVE)));
            peer.add(Samples.seconds(() -> compile.accept(Llc.PEER)));
            jvm.add(Samples.seconds(() -> compile.accept(Llc.OURS)));
        }
        table.race(work + ", " + target, ours.median(), peer.median(), jvm.median(), peer.median() / jvm.median());
    }
}
