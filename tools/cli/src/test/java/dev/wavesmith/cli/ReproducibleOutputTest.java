package dev.wavesmith.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two JVMs that differ in cores, locale, time zone, identity hashes, folder and file names write the same bytes. */
class ReproducibleOutputTest {
    private static final Path SCRIPT = Path.of("src/test/resources/reproducible.test");
    private static final Path EXAMPLES = Path.of("../../examples").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void outputDependsOnlyOnTheInputAndTheFlags() throws IOException {
        Path one = outputs(
                "one", "-XX:ActiveProcessorCount=1", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0");
        Path many = outputs(
                "another-folder",
                "-XX:ActiveProcessorCount=8",
                "-Duser.language=tr",
                "-Duser.language.format=ar",
                "-Duser.country.format=EG",
                "-Duser.timezone=Pacific/Kiritimati",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=0");
        List<Path> files = filesIn(one);
        assertTrue(files.size() > 20, files::toString);
        assertEquals(files, filesIn(many));
        for (Path file : files) {
            assertArrayEquals(
                    Files.readAllBytes(one.resolve(file)), Files.readAllBytes(many.resolve(file)), file::toString);
        }
    }

    private Path outputs(String name, String... options) throws IOException {
        Path work = Files.createDirectories(folder.resolve(name));
        List<Object> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java")));
        command.addAll(List.of(options));
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Main.class.getName(), "test", SCRIPT));
        command.addAll(List.of("--substitute=%{work}=" + work, "--substitute=%{examples}=" + EXAMPLES));
        Judges.output("", command.toArray());
        return work.resolve("out");
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .map(root::relativize)
                    .sorted()
                    .toList();
        }
    }
}
