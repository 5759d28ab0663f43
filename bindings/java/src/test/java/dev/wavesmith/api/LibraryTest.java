package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.WavesmithException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the library promises to every caller. */
class LibraryTest {
    private static final CompileOptions GFX1100 = CompileOptions.forTarget("gfx1100");
    private static final SourceFile ENDLESS = SourceFile.of("endless.ll", """
        define amdgpu_kernel void @spin(ptr addrspace(1) %flag) {
          br label %loop
        loop:
          %seen = load volatile i32, ptr addrspace(1) %flag
          %waits = icmp eq i32 %seen, 0
          br i1 %waits, label %loop, label %done
        done:
          ret void
        }
        """);

    @Test
    void everyListedTargetCompiles() {
        for (String target : CompileOptions.targets()) {
            SourceFile source = SourceFile.of("empty.ll", """
                target triple = "%s"
                define spir_kernel void @k() { ret void }
                """.formatted(target.equals("spirv32") ? target : "spirv64"));
            assertTrue(Compilation.of(source, CompileOptions.forTarget(target)).bytes().length > 0, target);
        }
    }

    @Test
    void aParsedAndPrintedModuleCompilesToTheSameCode() throws IOException {
        SourceFile source = example("nbody");
        byte[] expected = Compilation.of(source, GFX1100).bytes();
        assertArrayEquals(expected, Compilation.of(Ir.parse(source), GFX1100).bytes());
        assertArrayEquals(
                expected, Compilation.of(Ir.print(Ir.parse(source)), GFX1100).bytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx1100", "spirv64", "vulkan"})
    void threadsShareASourceAndOptions(String target) throws Exception {
        SourceFile source = example("reduction");
        CompileOptions options = CompileOptions.forTarget(target);
        Callable<byte[]> compile = () -> Compilation.of(source, options).bytes();
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<Future<byte[]>> results = threads.invokeAll(Collections.nCopies(16, compile));
            byte[] alone = compile.call();
            for (Future<byte[]> result : results) {
                assertArrayEquals(alone, result.get());
            }
        }
    }

    @Test
    void oneTypeCatchesEveryFault() {
        assertThrows(WavesmithException.class, () -> Ir.parse(SourceFile.of("bad.ll", "define")));
        assertThrows(WavesmithException.class, () -> Compilation.of(ENDLESS, CompileOptions.forTarget("gfx1")));
        try (Executable program = Executable.load("endless.ll", ENDLESS.bytes(), RunOptions.defaults())) {
            assertThrows(WavesmithException.class, () -> program.run(KernelLaunch.of("spin", 1)));
        }
    }

    @Test
    void passesNumbersByValue() {
        SourceFile source = SourceFile.of("sum.ll", """
            define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %a, i64 %b, float %c, double %d) {
              %wide.a = sitofp i32 %a to double
              %wide.b = sitofp i64 %b to double
              %wide.c = fpext float %c to double
              %ab = fadd double %wide.a, %wide.b
              %cd = fadd double %wide.c, %d
              %sum = fadd double %ab, %cd
              store double %sum, ptr addrspace(1) %out
              ret void
            }
            """);
        ByteBuffer sum = ByteBuffer.allocate(Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (Executable program = Executable.load("sum.ll", source.bytes(), RunOptions.defaults())) {
            program.run(KernelLaunch.of("sum", 1)
                    .withArguments(List.of(
                            KernelArgument.buffer(sum.array()),
                            KernelArgument.i32(-3),
                            KernelArgument.i64(1L << 40),
                            KernelArgument.f32(0.5f),
                            KernelArgument.f64(0.25))));
        }
        assertEquals((1L << 40) - 2.25, sum.getDouble());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx1100", "spirv64", "vulkan"})
    void aCompilationStopsAtOnceWhenCancelled(String target) throws IOException {
        SourceFile source = example("saxpy");
        CompileOptions options = CompileOptions.forTarget(target);
        AtomicInteger questions = new AtomicInteger();
        Compilation.of(source, options.withCancellation(() -> questions.incrementAndGet() < 0));
        int all = questions.get();
        assertTrue(all > 5, "the compiler asks between passes");
        for (int last : new int[] {1, all / 2, all}) {
            questions.set(0);
            CompileOptions cancelled = options.withCancellation(() -> questions.incrementAndGet() >= last);
            assertThrows(CancellationException.class, () -> Compilation.of(source, cancelled));
            assertEquals(last, questions.get());
        }
    }

    @Test
    void aReportCanBeCancelled() {
        assertFalse(Report.of(ENDLESS, GFX1100).toText().isEmpty());
        assertThrows(CancellationException.class, () -> Report.of(ENDLESS, GFX1100.withCancellation(() -> true)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anEndlessRunStopsWhenCancelled(boolean isCompiled) {
        byte[] contents = isCompiled ? Compilation.of(ENDLESS, GFX1100).bytes() : ENDLESS.bytes();
        RunOptions options = RunOptions.defaults()
                .withCancellation(afterAWhile())
                .withStepLimit(Long.MAX_VALUE)
                .withThreads(4);
        try (Executable program = Executable.load("endless", contents, options)) {
            assertThrows(CancellationException.class, () -> program.run(spinning()));
        }
    }

    @Test
    void aCheckCanBeCancelled() {
        Check check = Check.of(ENDLESS, Compilation.of(ENDLESS, GFX1100).bytes(), afterAWhile());
        assertThrows(CancellationException.class, () -> check.run(spinning()));
    }

    private static KernelLaunch spinning() {
        return KernelLaunch.of("spin", 8).withLocalSize(1).withArguments(List.of(KernelArgument.buffer(new byte[4])));
    }

    private static BooleanSupplier afterAWhile() {
        AtomicInteger questions = new AtomicInteger();
        return () -> questions.incrementAndGet() > 10;
    }

    private static SourceFile example(String name) throws IOException {
        return SourceFile.read(Path.of("../../examples/portable", name + ".ll"));
    }
}
