package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every use of a source sees its libraries. */
class LinkedLibrariesTest {
    private static final SourceFile PROGRAM = SourceFile.of("program.ll", """
        target triple = "amdgcn-amd-amdhsa"
        declare i32 @triple(i32)
        define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
          %y = call i32 @triple(i32 %x)
          store i32 %y, ptr addrspace(1) %out
          ret void
        }
        """);
    private static final List<SourceFile> LIBRARIES = List.of(SourceFile.of("library.ll", """
        define i32 @triple(i32 %x) {
          %y = mul i32 %x, 3
          ret i32 %y
        }
        define void @unused() {
          ret void
        }
        """));
    private static final CompileOptions LINKING =
            CompileOptions.forTarget("gfx942").withLibraries(LIBRARIES);

    @Test
    void aSourceAndAModuleAreCompiledWithThem() {
        assertTriples(Compilation.of(PROGRAM, LINKING).bytes());
        assertTriples(Compilation.of(Ir.parse(PROGRAM), LINKING).bytes());
        assertThrows(CompileException.class, () -> Compilation.of(PROGRAM, CompileOptions.forTarget("gfx942")));
    }

    @Test
    void aLinkedModuleRunsOnTheInterpreter() {
        assertTriples(Ir.print(Ir.link(List.of(PROGRAM), LIBRARIES)).bytes());
    }

    @Test
    void reportsAndChecksSeeOnlyWhatIsUsed() {
        String report = Report.of(PROGRAM, LINKING).toJson();
        assertTrue(report.contains("\"k\""), report);
        assertFalse(report.contains("unused"), report);
        CheckResult result = Check.of(PROGRAM, LINKING).run(launch(new byte[4]));
        assertEquals(CheckResult.Outcome.PASSED, result.outcome(), result.detail());
    }

    private static KernelLaunch launch(byte[] out) {
        return KernelLaunch.of("k", 1).withArguments(List.of(KernelArgument.buffer(out), KernelArgument.i32(14)));
    }

    private static void assertTriples(byte[] contents) {
        byte[] out = new byte[4];
        try (Executable program = Executable.load("program", contents, RunOptions.defaults())) {
            program.run(launch(out));
        }
        assertArrayEquals(new byte[] {42, 0, 0, 0}, out);
    }
}
