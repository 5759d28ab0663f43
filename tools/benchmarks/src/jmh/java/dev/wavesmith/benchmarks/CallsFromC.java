package dev.wavesmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What a JIT waits for: the C library on a tiny kernel, as {@code c/calls.c} times it, against a run of llc. */
final class CallsFromC {
    /** Short runs vary more, and cost little to repeat. */
    private static final int REPEATS = 7;

    private static final int MANY_CALLS = 100_000;

    private CallsFromC() {}

    static Table measure(Corpus corpus, Effort effort) throws IOException {
        Path folder = Processes.folder("calls");
        String program = folder.resolve("calls").toString();
        Processes.run(List.of(
                "cc", "-O2", "-Ibindings/c/include", "tools/benchmarks/c/calls.c", "-pthread", "-ldl", "-o", program));

        Samples first = new Samples();
        Samples later = new Samples();
        Samples peer = new Samples();
        for (int round = 0; round < REPEATS * effort.rounds(); round++) {
            double[] figures = run(program, corpus, 0);
            first.add(figures[0]);
            later.add(figures[1]);
            peer.add(Samples.seconds(() -> Processes.run(Llc.PEER.command(corpus.target(), corpus.tiny(), folder))));
        }
        double[] figures = run(program, corpus, MANY_CALLS);

        Table table = new Table("A tiny kernel from C, " + corpus.target(), "work", "library, s", "llc, s", "speed-up");
        table.race("from C, the first call, " + corpus.target(), first.median(), peer.median());
        table.row("a later call", later.median(), peer.median(), peer.median() / later.median());
        table.row("MB after 20,000 and 100,000 calls on 8 threads", figures[2], figures[3], "");
        return table;
    }

    private static double[] run(String program, Corpus corpus, int calls) {
        byte[] out = Judges.run(
                        new byte[0],
                        program,
                        "target/native/lib/libwavesmith.so",
                        corpus.tiny(),
                        corpus.target(),
                        calls)
                .out();
        return Arrays.stream(new String(out, UTF_8).strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
