package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.base.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An array that is passed twice is one buffer. */
class SharedArraysTest {
    private static final String KERNEL = """
        target triple = "amdgcn-amd-amdhsa"
        define amdgpu_kernel void @compare(ptr addrspace(1) %out, ptr addrspace(1) %in) {
          %same = icmp eq ptr addrspace(1) %out, %in
          %byte = zext i1 %same to i8
          store i8 %byte, ptr addrspace(1) %out
          ret void
        }
        """;

    @Test
    void itHasOneAddress() {
        for (byte[] program : List.of(KERNEL.getBytes(UTF_8), compile(KERNEL))) {
            byte[] array = new byte[1];
            try (Executable executable = Executable.load("compare", program, RunOptions.defaults())) {
                executable.run(passingTwice(array));
            }
            assertArrayEquals(new byte[] {1}, array);
        }
    }

    @Test
    void aCheckSeesCodeThatTakesItForTwo() {
        byte[] wrong = compile(KERNEL.replace("zext i1 %same", "zext i1 false"));
        CheckResult result =
                Check.of(SourceFile.of("compare.ll", KERNEL), wrong).run(passingTwice(new byte[1]));
        assertEquals(CheckResult.Outcome.DIFFERENT, result.outcome());
    }

    private static byte[] compile(String ir) {
        return Compilation.of(SourceFile.of("compare.ll", ir), CompileOptions.forTarget("gfx1100"))
                .bytes();
    }

    private static KernelLaunch passingTwice(byte[] array) {
        return KernelLaunch.of("compare", 1)
                .withArguments(List.of(KernelArgument.buffer(array), KernelArgument.buffer(array)));
    }
}
