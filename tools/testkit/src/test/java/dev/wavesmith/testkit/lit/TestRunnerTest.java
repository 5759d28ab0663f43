package dev.wavesmith.testkit.lit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.testkit.lit.TestResult.Status;
import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.ShellOutput;
import dev.wavesmith.testkit.shell.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestRunnerTest {
    private static final byte[] NOTHING = {};

    /** {@code say} and {@code warn} write their words; {@code is} compares its input with its words. */
    private static final Map<String, Tool> TOOLS = Map.of(
            "say", (words, _, _) -> new ShellOutput(0, join(words), NOTHING),
            "warn", (words, _, _) -> new ShellOutput(0, NOTHING, join(words)),
            "crash", (_, _, _) -> new ShellOutput(ShellOutput.INTERNAL_ERROR, NOTHING, NOTHING),
            "is",
                    (words, input, _) -> new ShellOutput(
                            new String(input, UTF_8).equals(String.join("+", words)) ? 0 : 1, NOTHING, input));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
        PASS        ¦ RUN: say a 'b c' "d\\"" e\\ f | is 'a+b c+d"+e f'
        FAIL        ¦ RUN: true~RUN: false | true
        PASS        ¦ RUN: false || true && true; true
        FAIL        ¦ RUN: false && true
        PASS        ¦ RUN: say a \\~RUN: b | is a b
        PASS        ¦ RUN: say a > %t~RUN: say b >> %t~RUN: is ab < %t
        PASS        ¦ RUN: warn a 2>&1 >/dev/null | is a~RUN: warn a 2> %t | is~RUN: <%t is a
        PASS        ¦ RUN: warn a &> %t~RUN: say b >&2 | is~RUN: cat %t | is a
        FAIL        ¦ RUN: true < absent
        PASS        ¦ RUN: not false~RUN: not not true~RUN: not --crash crash
        FAIL        ¦ RUN: not crash
        FAIL        ¦ RUN: not no-such-program
        PASS        ¦ RUN: export A=1~RUN: env B=2 sh -c 'printf $A$B' | is 12
        PASS        ¦ RUN: cd %S~RUN: head -n 2 a\\ test.ll | count 2~RUN: cmp %s a\\ test.ll
        PASS        ¦ RUN: say %%s %(line+1) %given | is %%'s' 2 text
        PASS        ¦ RUN: say %if fast %{ %if slow %{ a %} %else %{ b %} %} %else %{ c %} d | is b d
        PASS        ¦ RUN: %if slow %{ false %}
        PASS        ¦ DEFINE: %{a} = 1~DEFINE: %{b} = say %{a}~RUN: %{b} | is 1~REDEFINE: %{a} = 2~RUN: %{b} | is 2
        PASS        ¦ REQUIRES: fast, sh, say, !(slow || !fast) && f{{a.*}}~RUN: true
        PASS        ¦ RUN: true~END.~RUN: false
        UNSUPPORTED ¦ RUN: false~REQUIRES: fast, slow
        UNSUPPORTED ¦ UNSUPPORTED: slow, fast~RUN: false
        XFAIL       ¦ XFAIL: *~RUN: false
        XPASS       ¦ XFAIL: fast~RUN: true
        FAIL        ¦ XFAIL: slow~RUN: false
        UNRESOLVED  ¦ no commands
        UNRESOLVED  ¦ RUN: say 'a
        UNRESOLVED  ¦ RUN: say a |
        UNRESOLVED  ¦ RUN: say a &
        UNRESOLVED  ¦ RUN: say \\
        UNRESOLVED  ¦ RUN: %if fast %{ true
        UNRESOLVED  ¦ DEFINE: %{a} = %{a}~RUN: %{a}
        UNRESOLVED  ¦ REQUIRES: fast &&~RUN: true
        """)
    void decides(Status expected, String script) throws IOException {
        TestResult result = run(script.replace('~', '\n'), Duration.ofMinutes(1));
        assertEquals(expected, result.status(), script + "\n" + result.details());
    }

    @Test
    void showsTheFailingLine() throws IOException {
        TestResult result = run("RUN: true\nRUN: say a | is b", Duration.ofMinutes(1));
        assertEquals(result.file() + ":2: error: RUN line exits with 1\n$ say a | is b\na\n", result.details());
    }

    @Test
    void givesUpOnATestThatHangs() throws IOException {
        assertEquals(
                Status.TIMEOUT, run("RUN: sleep 600", Duration.ofMillis(100)).status());
    }

    @Test
    void findsTestsButNotTheirInputs() throws IOException {
        for (String name : List.of("b.ll", "a/c.test", "a/Inputs/d.ll", "notes.md")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
        assertEquals(List.of(folder.resolve("a/c.test"), folder.resolve("b.ll")), TestRunner.discover(folder));
    }

    private TestResult run(String script, Duration timeout) throws IOException {
        ShellContext context = new ShellContext(folder, System.getenv());
        return new TestRunner(TOOLS, context, Set.of("fast"), Map.of("%given", "text"), timeout)
                .run(Files.writeString(folder.resolve("a test.ll"), script));
    }

    private static byte[] join(List<String> words) {
        return String.join("+", words).getBytes(UTF_8);
    }
}
