package dev.wavesmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.lit.LitFeatures;
import dev.wavesmith.testkit.shell.ExternalProgram;
import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The outside programs that tests compare with. A test starts with {@code assumeTrue(Judges.has("llvm-mc-22"))}, and
 * so is skipped where its judge is missing; {@code ./test} installs them all and fails if a test was skipped.
 */
public final class Judges {
    private Judges() {}

    /** Tells whether a judge is there: a program on the PATH, or another of the {@link LitFeatures}. */
    public static boolean has(String feature) {
        return new LitFeatures(Set.of(), context()).has(feature);
    }

    /** Runs a program from the PATH to its end. Each word of the command is turned into a string. */
    public static ShellOutput run(byte[] input, Object... command) {
        List<String> words = Arrays.stream(command).map(String::valueOf).toList();
        return ExternalProgram.run(words, input, context());
    }

    /** Returns what a program prints, and fails the test unless the program succeeds. */
    public static String output(String input, Object... command) {
        ShellOutput output = run(input.getBytes(UTF_8), command);
        if (output.status() != 0) {
            throw new AssertionError(Arrays.toString(command) + " exits " + output.status() + ":\n" + output.errText());
        }
        return output.outText();
    }

    private static ShellContext context() {
        return new ShellContext(Path.of("").toAbsolutePath(), System.getenv());
    }
}
