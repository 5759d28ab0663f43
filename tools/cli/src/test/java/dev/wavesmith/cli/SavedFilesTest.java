package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command reads a file however an editor saved it, and says so when it is given the wrong kind. */
class SavedFilesTest {
    private static final String IR = """
            source_filename = "k.cl"
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @k(ptr addrspace(1) %out) { ; größe
              store i32 7, ptr addrspace(1) %out
              ret void
            }
            """;
    private static final Map<String, String> CLEAN = Map.of(
            "IR", IR,
            "ASSEMBLY", """
                    .globl k ; größe
                    k:
                      v_mov_b32 v0, 7
                      s_endpgm
                    .amdgpu_metadata
                    ---
                    amdhsa.version: [ 1, 2 ]
                    amdhsa.target: amdgcn-amd-amdhsa--gfx900
                    amdhsa.kernels: []
                    ...
                    .end_amdgpu_metadata
                    """,
            "MIR", "function @f\nbb.0:\n  s_endpgm\n",
            "CHECKS", "CHECK: {{^}}first\nCHECK-NEXT:  größe{{$}}\n",
            "TEXT", "first\n  größe\n",
            "FLAGS", "-S\n  clean.ll\n");
    private static final List<UnaryOperator<String>> WAYS_TO_SAVE = List.of(
            text -> text.replace("\n", "\r\n"),
            text -> "\uFEFF" + text,
            text -> text.replace("  ", "\t"),
            String::stripTrailing);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        IR       | compile FILE --target gfx1100 -o -
        IR       | compile FILE --target vulkan -o -
        IR       | llc -mtriple=spirv64 FILE -o -
        IR       | opt -O2 FILE
        IR       | igc_opt --opaque-pointers -S FILE
        IR       | llvm-link FILE
        IR       | report FILE --target gfx900
        IR       | run FILE --global 1 i32[1]
        IR       | check FILE --target gfx900
        ASSEMBLY | llvm-mc -mcpu=gfx900 -filetype=obj FILE
        ASSEMBLY | llvm-mc -mcpu=gfx900 FILE
        MIR      | llc -mcpu=gfx900 -run-pass=none FILE -o -
        CHECKS   | FileCheck FILE --input-file text
        TEXT     | FileCheck checks --input-file FILE
        FLAGS    | opt @FILE
        """)
    void howAFileIsSavedChangesNothing(String kind, String command) throws IOException {
        Files.writeString(folder.resolve("clean.ll"), IR);
        Files.writeString(folder.resolve("checks"), CLEAN.get("CHECKS"));
        Files.writeString(folder.resolve("text"), CLEAN.get("TEXT"));
        String expected = result(command, CLEAN.get(kind));
        if (kind.equals("IR") || kind.equals("ASSEMBLY")) {
            assertEquals(expected, result(command, CLEAN.get(kind).replace('\n', '\r')));
        }
        for (UnaryOperator<String> save : WAYS_TO_SAVE) {
            assertEquals(expected, result(command, save.apply(CLEAN.get(kind))));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compile FILE --target gfx1100 -o -",
                "llc -mcpu=gfx900 FILE -o -",
                "opt FILE",
                "igc_opt FILE",
                "llvm-link FILE",
                "report FILE --target gfx900",
                "check FILE --target gfx900",
                "llvm-mc -mcpu=gfx900 FILE",
                "run FILE --global 1",
                "llvm-objdump -d FILE",
                "llvm-debuginfo-analyzer FILE"
            })
    void theWrongKindOfFileIsNamed(String command) throws IOException {
        assertRefused(command, new byte[0], "empty");
        assertRefused(command, "\uFEFF\r\n".getBytes(UTF_8), "empty");
        assertRefused(command, IR.getBytes(UTF_16), "UTF-16");
        assertRefused(command, IR.getBytes(UTF_16LE), "UTF-16");
        assertRefused(command, "/* Licence\n */\n#include <a.h>\nvoid f() {}".getBytes(UTF_8), "C source");
        assertRefused(command, "\uFEFF// Adds.\n__kernel void add() {}".getBytes(UTF_8), "C source");
        if (!command.matches("(run|llvm-objdump|llvm-debuginfo).*")) {
            assertRefused(
                    command,
                    run("compile FILE --target gfx900 -o -", IR.getBytes(UTF_8)).out(),
                    "ELF object");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compile FILE --target gfx1100 -o -",
                "compile FILE --target spirv64 -o -",
                "compile FILE --target vulkan -o -",
                "llc -mcpu=gfx900 FILE -o -",
                "report FILE --target gfx900",
                "check FILE --target gfx900",
                "run FILE --global 1"
            })
    void irForACpuIsNamed(String command) throws IOException {
        String ir = "target triple = \"x86_64-pc-linux-gnu\"\ndefine i32 @main() { ret i32 0 }";
        assertRefused(command, ir.getBytes(UTF_8), "x86_64-pc-linux-gnu");
    }

    private void assertRefused(String command, byte[] contents, String cause) throws IOException {
        ShellOutput output = run(command, contents);
        assertEquals(1, output.status(), output.errText());
        assertTrue(output.errText().contains(cause), output.errText());
    }

    private String result(String command, String text) throws IOException {
        ShellOutput output = run(command, text.getBytes(UTF_8));
        assertEquals(0, output.status(), output.errText());
        String result = new String(output.out(), ISO_8859_1);
        return command.equals("llvm-mc -mcpu=gfx900 FILE") ? result.replace("\t", "  ") : result;
    }

    private ShellOutput run(String command, byte[] contents) throws IOException {
        String name = "my kernels/first try.ll";
        Files.createDirectories(folder.resolve(name).getParent());
        Files.write(folder.resolve(name), contents);
        List<String> words = Stream.of(command.split(" "))
                .map(word -> word.replace("FILE", name))
                .toList();
        return InProcessTools.named(Main.PRODUCT).run(words, new byte[0], new ShellContext(folder, Map.of()));
    }
}
