package dev.wavesmith.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wavesmith.testkit.lit.TestResult;
import dev.wavesmith.testkit.lit.TestRunner;
import dev.wavesmith.testkit.shell.ShellContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files under {@code src/test/lit} of every module. They need the commands, which depend on all those modules, so
 * Maven can run them only here. {@code ./test MODULE} runs one module's.
 */
class LitTest {
    private static final Path PROJECT = Path.of("../..").toAbsolutePath().normalize();

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        List<Path> files = discover();
        assertFalse(files.isEmpty());
        TestRunner runner = new TestRunner(
                InProcessTools.all(),
                new ShellContext(PROJECT, System.getenv()),
                Set.of(),
                Map.of(),
                Duration.ofMinutes(2));
        List<TestResult> results = new ArrayList<>();
        runner.runAll(files, Runtime.getRuntime().availableProcessors(), results::add);
        return results.stream()
                .map(result -> dynamicTest(PROJECT.relativize(result.file()).toString(), () -> judge(result)));
    }

    private static void judge(TestResult result) {
        assumeFalse(result.status() == TestResult.Status.UNSUPPORTED, result.details());
        assertFalse(
                result.status().isFailure(),
                () -> result.file() + " " + result.status().description() + "\n" + result.details());
    }

    private static List<Path> discover() throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> poms = Files.find(PROJECT, 4, (path, _) -> path.endsWith("pom.xml"))) {
            for (Path pom : poms.sorted().toList()) {
                Path folder = pom.resolveSibling("src/test/lit");
                if (Files.isDirectory(folder)) {
                    files.addAll(TestRunner.discover(folder));
                }
            }
        }
        return files;
    }
}
