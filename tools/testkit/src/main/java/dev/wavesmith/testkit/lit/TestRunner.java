package dev.wavesmith.testkit.lit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.lit.TestResult.Status;
import dev.wavesmith.testkit.shell.Shell;
import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs test files. Each gets an empty working folder, which is removed afterwards.
 *
 * @param tools the programs that run in this process; each also counts as a feature
 * @param substitutions more words to expand in RUN lines, each starting with a percent sign
 * @param timeout for one file
 */
public record TestRunner(
        Map<String, Tool> tools,
        ShellContext context,
        Set<String> features,
        Map<String, String> substitutions,
        Duration timeout) {
    private static final List<String> SUFFIXES = List.of(".ll", ".mir", ".s", ".test", ".spvasm");

    /** The folders that hold what tests read, rather than tests. */
    private static final Path INPUTS = Path.of("Inputs");

    private static final long STACK_BYTES = 16 << 20;

    /** Returns a file itself, or the tests at any depth in a folder, sorted. */
    public static List<Path> discover(Path root) throws IOException {
        if (Files.isRegularFile(root)) {
            return List.of(root);
        }
        // The trailing dot makes the walk enter a root that is a symbolic link.
        Path start = root.resolve(".");
        try (Stream<Path> files = Files.walk(start)) {
            return files.filter(Files::isRegularFile)
                    .map(start::relativize)
                    .filter(TestRunner::isTest)
                    .map(root::resolve)
                    .sorted()
                    .toList();
        }
    }

    private static boolean isTest(Path file) {
        for (Path name : file) {
            if (name.equals(INPUTS)) {
                return false;
            }
        }
        return SUFFIXES.stream().anyMatch(file.toString()::endsWith);
    }

    /** Runs tests on several threads. The listener is told of each result on the calling thread, in the files' order. */
    public void runAll(List<Path> files, int threads, Consumer<TestResult> listener) {
        try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            List<CompletableFuture<TestResult>> results = new ArrayList<>();
            for (Path file : files) {
                results.add(CompletableFuture.supplyAsync(() -> run(file), pool));
            }
            results.forEach(result -> listener.accept(result.join()));
        }
    }

    public TestResult run(Path file) {
        // A tool that loops cannot be stopped, only left behind on a thread that does not keep the process alive.
        FutureTask<TestResult> task = new FutureTask<>(() -> runInScratchFolder(file));
        Thread.ofPlatform().daemon().stackSize(STACK_BYTES).start(task);
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return new TestResult(file, Status.TIMEOUT, "no answer in " + timeout.toSeconds() + " s\n");
        } catch (ExecutionException e) {
            return new TestResult(file, Status.UNRESOLVED, e.getCause() + "\n");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new TestResult(file, Status.UNRESOLVED, "interrupted\n");
        } finally {
            task.cancel(true);
        }
    }

    private TestResult runInScratchFolder(Path file) throws IOException {
        Path absolute = context.folder().resolve(file).toRealPath();
        Script script = Script.parse(new String(Files.readAllBytes(absolute), UTF_8));
        Set<String> given = new HashSet<>(features);
        given.addAll(tools.keySet());
        LitFeatures available = new LitFeatures(given, context);
        Path scratch = Files.createTempDirectory("wavesmith-test");
        try {
            Substitutions expansions = new Substitutions(absolute, scratch, substitutions, available);
            return new TestFile(file, script, available, expansions, new Shell(tools, context.in(scratch))).run();
        } finally {
            delete(scratch);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
