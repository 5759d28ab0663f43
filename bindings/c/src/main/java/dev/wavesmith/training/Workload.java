package dev.wavesmith.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.Main;
import dev.wavesmith.counters.Counters;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The program of a training run. Its arguments are the file of commands, and the file to write the counters to. */
final class Workload {
    private Workload() {}

    /** A first round makes the tables, which in the image are there from the start, and does not count. */
    static void main(String[] words) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(words[0])).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        Path counts = Path.of(words[1]);
        String scratch = counts.resolveSibling("out").toString();
        run(lines, scratch, 1);
        Counters.reset();
        run(lines, scratch, Integer.MAX_VALUE);
        long[][] counters = Counters.read();
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(counts)))) {
            out.writeObject(counters);
        }
    }

    private static void run(List<String> lines, String scratch, int mostRounds) throws IOException {
        for (String line : lines) {
            List<String> words = Pattern.compile(" +")
                    .splitAsStream(line.strip())
                    .map(word -> word.replace("%t", scratch))
                    .toList();
            for (int round = 0; round < Math.min(Integer.parseInt(words.getFirst()), mostRounds); round++) {
                run(words.subList(1, words.size()));
            }
        }
    }

    private static void run(List<String> words) throws IOException {
        int redirection = words.indexOf(">");
        List<String> command = redirection < 0 ? words : words.subList(0, redirection);
        OutputStream sink =
                redirection < 0 ? OutputStream.nullOutputStream() : Files.newOutputStream(Path.of(words.getLast()));
        try (PrintStream out = new PrintStream(sink, false, UTF_8)) {
            Path folder = Path.of("").toAbsolutePath();
            Environment environment = new Environment(folder, Map.of(), InputStream.nullInputStream(), out, System.err);
            if (Main.run("wavesmith", command, environment) != 0) {
                throw new IOException("failed: " + String.join(" ", command));
            }
        }
    }
}
