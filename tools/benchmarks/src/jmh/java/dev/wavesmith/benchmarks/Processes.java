package dev.wavesmith.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Starts programs with as little around them as can be, since they are timed. */
final class Processes {
    private Processes() {}

    static void run(List<String> command) {
        if (!succeeds(command)) {
            throw new IllegalStateException("this failed: " + String.join(" ", command));
        }
    }

    static boolean succeeds(List<String> command) {
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
            return builder.start().waitFor() == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static void runOnAllCores(List<List<String>> commands) {
        if (commands.size() == 1) {
            run(commands.getFirst());
            return;
        }
        try (ExecutorService pool =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
            commands.stream()
                    .map(command -> CompletableFuture.runAsync(() -> run(command), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /** A folder for what the programs write. */
    static Path folder(String name) throws IOException {
        return Files.createDirectories(Path.of("tools/benchmarks/target/work", name));
    }
}
