package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.testkit.Judges;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is too large, and output that cannot be written, end in a message. Each test has a process with a small heap. */
class LimitsTest {
    private static final String TRIPLE = "target triple = \"spirv64-unknown-unknown\"\n";
    private static final String HUGE = "[500000000000000000 x [500000000000000000 x i64]]";

    private record Case(String ir, String message) {}

    private static final List<Case> TOO_LARGE = List.of(
            new Case(squaring("add", "<1000000 x i8>"), "from 0 to 65536"),
            new Case(squaring("add", "<65536 x i8>"), "a value may have at most 16384"),
            new Case(squaring("mul", "<1024 x i1024>"), "a value may have at most 16384"),
            new Case(squaring("mul", "i8388607"), "at most 8192 bits"),
            new Case(squaring("mul", "i8388609"), "1 to 8388608 bits"),
            new Case(kernel("store [100000000 x i32] zeroinitializer, ptr addrspace(1) %p"), "a value may have"),
            new Case(kernel("store [4000000000 x {}] zeroinitializer, ptr addrspace(1) %p"), "a value may have"),
            new Case(kernel("alloca " + HUGE), "an object may have"),
            new Case("@g = global " + HUGE + " zeroinitializer", "an object may have"),
            new Case("@g = global i32 " + "9".repeat(200_000), "at most 100000 digits"),
            new Case("@g = external global [9000000000000000000 x i8]", "from 0 to 576460752303423488"),
            new Case("@g = external global " + "[1 x ".repeat(5000), "nested more than 256"),
            new Case(
                    "%t0 = type {}\n" + chain(i -> "%%t%d = type { %%t%d, %%t%<d }".formatted(i, i - 1)),
                    "more than 1048576 parts"));

    /** What a driver compiles further may be left for it to refuse. */
    private static final List<Case> TOO_LARGE_FOR_AN_OBJECT = List.of(
            new Case(
                    "@g = addrspace(2) constant [1000000000 x i8] zeroinitializer", "a larger heap (-Xmx) allows more"),
            new Case("@g = addrspace(1) global i8 1, align 1073741824", "alignments of at most"),
            new Case(kernel("%a = alloca [4000000000 x i32]\nstore volatile i8 0, ptr %a"), "the stack frame exceeds"),
            new Case(
                    "define void @f0() alwaysinline { ret void }\n"
                            + chain(i ->
                                    "define void @f%d() alwaysinline { call void @f%d() call void @f%<d() ret void }"
                                            .formatted(i, i - 1)),
                    "inlining would add more than"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gfx1100", "spirv64", "vulkan"})
    void whatIsTooLargeIsRefused(String target) throws IOException {
        List<Case> cases = new ArrayList<>(TOO_LARGE);
        cases.addAll(target.startsWith("gfx") ? TOO_LARGE_FOR_AN_OBJECT : List.of());
        List<Object> words = new ArrayList<>(List.of("compile", "--target", target, "--output-dir", folder));
        for (Case refused : cases) {
            words.add(Files.writeString(folder.resolve(words.size() + ".ll"), TRIPLE + refused.ir));
        }
        ShellOutput output = Judges.run(new byte[0], command(words.toArray()).toArray());
        List<String> errors = output.errText()
                .lines()
                .filter(line -> line.contains("error: "))
                .toList();
        assertEquals(1, output.status(), output.errText());
        assertEquals(cases.size(), errors.size(), output.errText());
        for (int index = 0; index < cases.size(); index++) {
            assertTrue(errors.get(index).contains(cases.get(index).message), errors.get(index));
        }
    }

    @Test
    void largeThingsThatTakeNoRoomAreCompiled() throws IOException {
        String ir = "@g = addrspace(1) global [4000000000 x i8] zeroinitializer\n"
                + kernel(
                        "call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) @g, ptr addrspace(1) %p, i64 4000000000, i1 0)");
        ShellOutput output = Judges.run(
                (TRIPLE + ir).getBytes(UTF_8),
                command("compile", "-", "--target", "gfx1100", "-o", "-").toArray());
        assertEquals(0, output.status(), output.errText());
        assertTrue(output.out().length < 10_000);
    }

    @Test
    void aLongFileIsNotRead() throws IOException {
        Path file = folder.resolve("long.ll");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        assertOneLine(
                "it has more than", Judges.run(new byte[0], command("opt", file).toArray()));
    }

    @Test
    void aFullDiskLeavesTheOldFile() throws IOException {
        assumeTrue(Judges.has("sh"));
        Path old = Files.writeString(folder.resolve("old.s"), "old");
        assertOneLine("cannot write", inShell("ulimit -f 1; exec \"$@\"", old));
        assertEquals("old", Files.readString(old));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(old), files.toList());
        }
    }

    @Test
    void aClosedPipeIsReported() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command("opt")).start();
        process.getInputStream().close();
        process.getOutputStream().write(kernel("").getBytes(UTF_8));
        process.getOutputStream().close();
        byte[] messages = process.getErrorStream().readAllBytes();
        assertOneLine("cannot write to standard output", new ShellOutput(process.waitFor(), new byte[0], messages));
    }

    private static ShellOutput inShell(String script, Path output) {
        List<String> words = new ArrayList<>(List.of("sh", "-c", script, "sh"));
        words.addAll(command("llc", "-mcpu=gfx1100", "../../examples/saxpy.ll", "-o", output));
        return Judges.run(new byte[0], words.toArray());
    }

    private static void assertOneLine(String cause, ShellOutput output) {
        assertEquals(1, output.status(), output.errText());
        assertTrue(output.errText().contains(cause), output.errText());
        assertFalse(output.errText().strip().contains("\n"), output.errText());
    }

    private static List<String> command(Object... arguments) {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--class-path",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return Stream.concat(java, Stream.of(arguments)).map(String::valueOf).toList();
    }

    private static String kernel(String body) {
        return "define spir_kernel void @k(ptr addrspace(1) %p) {\n" + body + "\nret void\n}\n";
    }

    private static String squaring(String operation, String type) {
        return kernel(
                "%x = load TYPE, ptr addrspace(1) %p\n%y = OPERATION TYPE %x, %x\nstore TYPE %y, ptr addrspace(1) %p"
                        .replace("TYPE", type)
                        .replace("OPERATION", operation));
    }

    private static String chain(IntFunction<String> link) {
        return IntStream.rangeClosed(1, 60).mapToObj(link).collect(Collectors.joining("\n"));
    }
}
