package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.testkit.Judges;
import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Holds FileCheck against a table of verdicts, and the table against LLVM's FileCheck. */
@ParameterizedClass
@CsvFileSource(resources = "/filecheck-verdicts.csv", delimiter = '¦')
class FileCheckTest {
    @Parameter(0)
    int status;

    @Parameter(1)
    String flags;

    @Parameter(2)
    String checks;

    @Parameter(3)
    String input;

    @TempDir
    Path folder;

    @Test
    void givesTheVerdict() throws IOException {
        ShellOutput output =
                InProcessTools.named("FileCheck").run(arguments(), decode(input), new ShellContext(folder, Map.of()));
        assertEquals(status, output.status(), checks + "\n" + output.errText());
        assertEquals(status == 0, output.err().length == 0, output.errText());
    }

    @Test
    void llvmAgrees() throws IOException {
        assumeTrue(Judges.has("FileCheck-22"));
        List<String> command = arguments();
        command.addFirst("FileCheck-22");
        ShellOutput output = Judges.run(decode(input), command.toArray());
        assertEquals(status, output.status(), checks + "\n" + output.errText());
    }

    private List<String> arguments() throws IOException {
        List<String> words = new ArrayList<>(flags == null ? List.of() : List.of(flags.split(" ")));
        words.add(Files.write(folder.resolve("checks"), decode(checks + "~")).toString());
        return words;
    }

    private static byte[] decode(String cell) {
        return cell == null
                ? new byte[0]
                : cell.replace('~', '\n').replace('→', '\t').getBytes(UTF_8);
    }
}
