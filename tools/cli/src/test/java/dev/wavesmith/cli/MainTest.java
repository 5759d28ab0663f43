package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The frame around every command: options, files and the report of failures. */
class MainTest {
    private static final List<Option> OPTIONS = List.of(
            Option.flag("verify", ""),
            Option.value("o", "FILE", "").alias("output"),
            Option.value("filetype", "TYPE", "").oneOf("asm", "obj"),
            Option.list("mattr", "FEATURE", ""),
            Option.joined("O", "LEVEL", ""));

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private Terminal terminal = Terminal.NONE;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -verify --verify=0           | verify=true verify=false []
        a -o - b --output=x=y        | o=- o=x=y [a, b]
        -mattr=+a,-b -mattr -c       | mattr=+a mattr=-b mattr=-c []
        -O2 -O=1 - -- -o             | O=2 O=1 [-, -o]
        @words last                  | o=a b verify=true [it's, last]
        """)
    void parsesOptions(String line, String expected) throws IOException {
        Files.writeString(folder.resolve("words"), "-o 'a b'\n-verify it\\'s");
        assertEquals(0, run(line, (arguments, environment) -> {
            arguments
                    .occurrences()
                    .forEach(use -> environment.out().print(use.option().name() + "=" + use.value() + " "));
            environment.out().print(arguments.operands());
        }));
        assertEquals(expected, out.toString(UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        --verfy          | unknown option '--verfy'; did you mean '--verify'?
        -completely-new  | unknown option '-completely-new'; try --help
        -o               | -o needs a value: FILE
        -verify=maybe    | --verify takes true or false, not 'maybe'
        -filetype=exe    | unknown value 'exe' for --filetype; choose from asm, obj
        a b              | unexpected argument 'b' after 'a'
        absent.ll        | cannot read 'absent.ll': No such file or directory
        @loop            | response files nest more than 16 deep at '@loop'
        """)
    void explainsAFaultyCommandLine(String line, String message) throws IOException {
        Files.writeString(folder.resolve("loop"), "@loop");
        assertEquals(1, run(line, (arguments, environment) -> environment.read(arguments.input())));
        assertEquals("tool: error: " + message + "\n", err.toString(UTF_8));
    }

    @Test
    void pointsAtTheInput() {
        assertEquals(1, run("-", (_, environment) -> {
            throw new CompileException(environment.source("-").position(4), "no such value");
        }));
        assertEquals("<stdin>:1:5: error: no such value\nret %x\n    ^\n", err.toString(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"true,xterm,'',COLOUR", "true,xterm,1,PLAIN", "true,dumb,'',NONE", "false,xterm,'',NONE"})
    void coloursOnlyATerminal(boolean isTerminal, String kind, String noColour, Terminal expected) {
        terminal = Terminal.of(isTerminal, Map.of("TERM", kind, "NO_COLOR", noColour));
        assertEquals(expected, terminal);
        assertEquals(1, run("-o", (_, _) -> {}));
        String head = expected == Terminal.COLOUR ? "\033[1mtool: \033[31merror:\033[0m" : "tool: error:";
        assertEquals(head + " -o needs a value: FILE\n", err.toString(UTF_8));
    }

    @Test
    void countsABatchOnATerminalAndErasesTheCount() throws IOException {
        Files.writeString(folder.resolve("a.ll"), "define amdgpu_kernel void @a() { ret void }");
        terminal = Terminal.PLAIN;
        assertEquals(1, Main.run("llc", List.of("-mcpu=gfx900", "a.ll", "b.ll"), environment()));
        assertEquals(
                "<[1/2]<[2/2]<llc: error: cannot read 'b.ll': No such file or directory\n",
                err.toString(UTF_8).replace("\r\033[K", "<"));
    }

    @Test
    void reportsItsOwnFaultInOneLine() {
        assertEquals(70, run("-", (_, _) -> {
            throw new IllegalStateException("broken\ninvariant");
        }));
        assertEquals(1, err.toString(UTF_8).lines().count());
        assertTrue(err.toString(UTF_8).startsWith("tool: internal error: java.lang.IllegalStateException: broken"));
    }

    @Test
    void writesThroughLinksAndLeavesNothingBehind() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        assertEquals(1, run("-", (_, environment) -> {
            for (String name : List.of("link", "/dev/null", "-", "absent/file")) {
                environment.write(name, "new");
            }
        }));
        assertEquals("new", Files.readString(file));
        assertEquals("new", out.toString(UTF_8));
        assertEquals("tool: error: cannot write 'absent/file': No such file or directory\n", err.toString(UTF_8));
        assertTrue(Files.isSymbolicLink(link));
        assertFalse(Files.isRegularFile(Path.of("/dev/null")));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(file, link), files.sorted().toList());
        }
    }

    @Test
    void everyCommandHasAnExampleAndEveryToolALink() {
        for (Commands.Row row : Commands.all()) {
            out.reset();
            assertEquals(0, Main.run("wavesmith", List.of(row.name(), "--help"), environment()));
            assertTrue(out.toString(UTF_8).matches("(?s).*\nExamples:\n.*" + row.name() + "\\b.*"), row.name());
            assertEquals(
                    row.kind() == Commands.Kind.TOOL,
                    Files.isSymbolicLink(Path.of("../../bin", row.name())),
                    row.name());
        }
    }

    private int run(String line, BiConsumer<CommandArguments, Environment> body) {
        Command command = new Command() {
            @Override
            public Syntax syntax() {
                return new Syntax("", "", OPTIONS, List.of());
            }

            @Override
            public int run(CommandArguments arguments, Environment environment) {
                body.accept(arguments, environment);
                return 0;
            }
        };
        return Main.run("tool", command, List.of(line.split(" ")), environment());
    }

    private Environment environment() {
        return new Environment(
                folder,
                Map.of(),
                new ByteArrayInputStream("ret %x\n".getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                terminal);
    }
}
