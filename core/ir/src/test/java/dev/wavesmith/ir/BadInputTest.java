package dev.wavesmith.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Whatever is wrong with a file, reading it ends in a diagnostic. */
class BadInputTest {
    private static final Path SAMPLE = Path.of("src/test/lit/text/every-construct.ll");

    /** A module, or after {@code >} a function's body, with {@code ^} at the place to blame; and part of the message. */
    private static final String CASES = """
            >%y = add i64 ^%x, 1 | has type 'i32', but 'i64' is expected
            >%y = ^ad i32 %x, 1 | expected an instruction
            >%y = add ^exact i32 %x, 1 | 'add' cannot be 'exact'
            >^%y = fadd i32 %x, %x | takes two floats
            >^%y = zext i32 %x to i8 | widens an integer
            >%y = fadd float ^0x3FB999999999999A, 1.0 | the nearest is 0x3FB99999A0000000
            >%y = fadd half ^1.0e9, 1.0 | not exactly a value
            >%y = fadd float ^+snan(0x0), 1.0 | not exactly a value
            >%y = freeze ^x86_amx poison | 'x86_amx' is not supported on GPUs
            >%y = freeze <^vscale x 4 x i32> poison | scalable vectors are not supported
            declare void @g() denormal_fpenv(sometimes) ^declare void @h() | no treatment of denormals
            >^%y = add i32 %z, 1 %z = add i32 %x, 1 | not defined on every path
            >^%x = add i32 1, 1 | defined twice
            >br label %next next: ^%y = phi i32 [ 0, %next ] | does not branch here
            >%y = add i32 %x, 1 ^next: | must end with a terminator
            >%y = load i32, ptr null, align ^3 | power of two
            >^%y = getelementptr { i8 }, ptr null, i32 0, i32 %x | must be an 'i32' constant
            >^%y = call i32 @llvm.ctlz.i32(i32 %x, i1 poison) | must be an integer constant
            >%y = call float ^@llvm.fma.f32(float 1.0) | cannot have type
            >call void ^@llvm.set.rounding(i65 0) | cannot have type
            >%y = call i32 ^@llvm.amdgcn.sdot4(i32 %x, i32 %x) | cannot have type
            >call float ^@llvm.amdgcn.image.load.1d(i32 1, i65 0, <8 x i32> poison, i32 0, i32 0) | cannot have type
            >%y = call i32 ^@llvm.uadd.with.overflow.i32(i32 %x, i32 %x) | cannot have type
            >%y = call i64 ^@llvm.ssa.copy.i64(i32 %x) | cannot have type
            >%y = call <2 x i32> ^@llvm.fptosi.sat.v2i32.f32(float 1.0) | cannot have type
            >%y = call float ^@llvm.modf.f32(float 1.0) | cannot have type
            >%y = call i64 ^@llvm.vector.reduce.add.v2i32(<2 x i32> poison) | cannot have type
            >%y = call <2 x i32> ^@llvm.masked.load.v2i32.p0(ptr null, <4 x i1> poison, <2 x i32> poison) | cannot have type
            >call void ^@llvm.lifetime.start.p0(i32 %x) | cannot have type
            >^%y = cmpxchg ptr null, i32 0, i32 %x monotonic release | cannot release
            >call void ^@missing() | undefined value '@missing'
            >^invoke void @f(i32 0) | not supported on GPUs
            @g = global [2 x i8] [i8 1^] | too few elements
            @g = global ^%t zeroinitializer | undefined type
            ^%t = type { i8, %t } | contains itself
            ^@a = alias i8, ptr @a | alias of itself
            !0 = !{^!1} | undefined metadata
            !0 = !DILocation(^lime: 1) | did you mean 'line'
            target datalayout = ^"p:x" | malformed entry
            @g = global [1 x i8] c^"a | never closed
            ^__kernel void f() {} | looks like C
            """;

    @Test
    void errorsSayWhereAndWhy() {
        for (String line : CASES.lines().toList()) {
            String[] parts = line.split(" \\| ", 2);
            String text = line.startsWith(">")
                    ? "define void @f(i32 %x) { " + parts[0].substring(1) + " ret void }"
                    : parts[0];
            Diagnostic diagnostic = assertThrows(
                            CompileException.class,
                            () -> IrReader.read(SourceFile.of("test", text.replace("^", ""))),
                            line)
                    .diagnostic();
            assertTrue(diagnostic.message().contains(parts[1]), diagnostic.render());
            assertEquals(
                    text.indexOf('^'),
                    Objects.requireNonNull(diagnostic.position()).offset(),
                    diagnostic.render());
        }
    }

    @Test
    void deepNestingIsAnErrorAndLongChainsAreNot() {
        String nested = "@g = external global " + "[1 x ".repeat(50_000) + "i8" + "]".repeat(50_000);
        assertThrows(CompileException.class, () -> IrReader.read(SourceFile.of("test", nested)));
        StringBuilder chain = new StringBuilder("!list = !{!0}\n");
        for (int i = 0; i < 50_000; i++) {
            chain.append('!').append(i).append(" = !{!").append(i + 1).append("}\n");
        }
        assertTrue(IrPrinter.print(IrReader.read(SourceFile.of("test", chain + "!50000 = !{}")))
                .endsWith("!50000 = !{}\n"));
    }

    @Test
    void byteOrderMarkAndCarriageReturnsChangeNothing() throws IOException {
        String text = Files.readString(SAMPLE);
        assertEquals(
                IrPrinter.print(IrReader.read(SourceFile.of("test", text))),
                IrPrinter.print(IrReader.read(SourceFile.of("test", "\uFEFF" + text.replace("\n", "\r\n")))));
    }

    @Test
    void damagedTextIsReadOrRejected() throws IOException {
        String text = Files.readString(SAMPLE);
        assertTrue(rejectedOfDamaged(
                        text.substring(text.indexOf("source_filename")).getBytes(StandardCharsets.UTF_8))
                > 300);
    }

    @Test
    void damagedBitcodeIsReadOrRejected() throws IOException {
        assumeTrue(Judges.has("opt-22"));
        assertTrue(rejectedOfDamaged(
                        Judges.run(Files.readAllBytes(SAMPLE), "opt-22", "-f").out())
                > 300);
    }

    /** Changes a byte to another of the file, or cuts the file short. Any other exception fails the test. */
    private static int rejectedOfDamaged(byte[] original) {
        SplittableRandom random = new SplittableRandom(7);
        int rejected = 0;
        for (int i = 0; i < 1500; i++) {
            byte[] bytes = Arrays.copyOf(original, i % 10 == 0 ? random.nextInt(1, original.length) : original.length);
            bytes[random.nextInt(bytes.length)] = original[random.nextInt(original.length)];
            try {
                IrPrinter.print(IrReader.read(new SourceFile("test", bytes)));
            } catch (CompileException expected) {
                rejected += expected.diagnostic().render().contains("error: ") ? 1 : 0;
            }
        }
        return rejected;
    }
}
