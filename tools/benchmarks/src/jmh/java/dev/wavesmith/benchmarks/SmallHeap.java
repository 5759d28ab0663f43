package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Compiles the largest module in a heap that is halved until it no longer suffices. */
final class SmallHeap {
    private static final int FIRST_MEGABYTES = 256;
    private static final int LAST_MEGABYTES = 64;

    private SmallHeap() {}

    static Table measure(Corpus corpus) throws IOException {
        Table table = new Table(
                Corpus.nameOf(corpus.largest()) + " in a small heap, " + corpus.target(), "heap, MB", "compiles");
        boolean compiles = true;
        for (int heap = FIRST_MEGABYTES; compiles && heap >= LAST_MEGABYTES; heap /= 2) {
            List<String> command =
                    new ArrayList<>(List.of("env", "WAVESMITH_JAVA_OPTIONS=-Xms" + heap + "m -Xmx" + heap + "m"));
            command.addAll(Llc.OURS.command(corpus.target(), corpus.largest(), Processes.folder("ours")));
            compiles = Processes.succeeds(command);
            table.row(heap, compiles ? "yes" : "no");
        }
        return table;
    }
}
