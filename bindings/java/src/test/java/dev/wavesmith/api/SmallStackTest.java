package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input that is nested as deeply as the limits allow compiles, or gets a diagnostic, however small the stack is. */
class SmallStackTest {
    private static final int DEPTH = 250;

    @ParameterizedTest
    @ValueSource(ints = {128, 256, 1024})
    void deepNestingNeverOverflows(int kilobytes) throws Exception {
        String type = "[1 x ".repeat(DEPTH) + "i32" + "]".repeat(DEPTH);
        String address = "getelementptr (i8, ptr addrspace(1) ".repeat(DEPTH) + "@g" + ", i64 1)".repeat(DEPTH);
        SourceFile source = SourceFile.of("deep.ll", """
                target triple = "amdgcn-amd-amdhsa"
                @g = addrspace(1) global %1$s zeroinitializer
                define amdgpu_kernel void @k(%1$s %%value) {
                  store %1$s %%value, ptr addrspace(1) %2$s
                  ret void
                }
                """.formatted(type, address));
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            try {
                return Compilation.of(source, CompileOptions.forTarget("gfx1100"))
                                .bytes()
                                .length
                        > 0;
            } catch (CompileException refused) {
                return kilobytes < 1024 && refused.diagnostic().render().contains("this thread's stack");
            }
        });
        new Thread(null, task, "small", kilobytes * 1024L).start();
        assertTrue(task.get());
    }
}
