package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.base.SourceFile;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FuzzTest {
    private static final SourceFile UNDEFINED = SourceFile.of("k.ll", """
        target triple = "spirv64"
        declare void @missing()
        define spir_kernel void @k(ptr addrspace(1) %out) {
          store i32 7, ptr addrspace(1) %out
          call void @missing()
          ret void
        }
        """);

    @Test
    void aRandomKernelPasses() {
        for (String target : List.of("gfx942", "bmg")) {
            assertEquals(
                    Finding.Kind.PASSED,
                    Fuzz.of(CompileOptions.forTarget(target)).run(1).kind());
        }
    }

    @Test
    void aKernelHasAStatement() {
        Fuzz fuzz = Fuzz.of(CompileOptions.forTarget("gfx942"));
        assertThrows(IllegalArgumentException.class, () -> fuzz.run(1, 0));
    }

    @Test
    void reducingKeepsTheFault() {
        Finding finding = Fuzz.of(CompileOptions.forTarget("bmg")).reduce(UNDEFINED, 0);
        assertEquals("rejected: 'missing' is not defined", finding.toString());
        assertFalse(new String(finding.source().bytes(), UTF_8).contains("store"));
    }

    @Test
    void neitherTheTargetNorACancellationIsAFinding() {
        assertThrows(RunException.class, () -> Fuzz.of(CompileOptions.forTarget("spirv64")));
        AtomicBoolean isCancelled = new AtomicBoolean();
        Fuzz fuzz = Fuzz.of(CompileOptions.forTarget("bmg").withCancellation(isCancelled::get));
        isCancelled.set(true);
        assertThrows(CancellationException.class, () -> fuzz.run(1));
    }
}
