package dev.wavesmith.cli.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the inputs that once broke a reader. Each lies in the folder of its target, named after the fault. */
class FuzzFindingsTest {
    static List<Path> findings() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("findings")
    void getsAnAnswerOrADiagnostic(Path finding) throws IOException {
        FuzzTarget target = FuzzTarget.named(finding.getParent().getFileName().toString());
        byte[] input = Files.readAllBytes(finding);
        assertDoesNotThrow(() -> target.read(input));
    }
}
