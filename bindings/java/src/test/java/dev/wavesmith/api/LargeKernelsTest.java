package dev.wavesmith.api;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.wavesmith.base.SourceFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Kernels that are large enough for the short cuts which keep compile time linear. */
class LargeKernelsTest {
    private static final int[] INPUTS = {0, 1, 7, 250, 598, 599, 600};

    @Test
    void everyCaseOfAWideSwitchBringsItsValue() {
        int cases = 600;
        String body = "switch i32 %x, label %end [" + repeat(cases, " i32 #, label %case#") + "]\n"
                + repeat(cases, """
                    case#:
                      %y# = load volatile i32, ptr addrspace(1) %cell
                      %z# = mul i32 %y#, #
                      br label %end
                    """)
                + "end:\n%result = phi i32 " + repeat(cases, "[%z#, %case#], ") + "[-1, %0]\n";
        assertArrayEquals(
                IntStream.of(INPUTS).map(x -> x < cases ? x * x : -1).toArray(), run(body, "gfx1100", INPUTS));
    }

    @Test
    void longBranchesReachTheirTargets() {
        int exits = 4096;
        String body = "br label %test0\n"
                + repeat(exits, """
                    test#:
                      %y# = load volatile i32, ptr addrspace(1) %cell
                      %found# = icmp eq i32 %y#, #
                      br i1 %found#, label %end, label %test@
                    """)
                + "test" + exits + ":\nbr label %end\n"
                + "end:\n%result = phi i32 " + repeat(exits, "[@, %test#], ") + "[-1, %test" + exits + "]\n";
        for (String gpu : List.of("gfx900", "gfx1200")) {
            assertArrayEquals(new int[] {4, 41}, run(body, gpu, 3, 40), gpu);
        }
    }

    private static int[] run(String body, String gpu, int... inputs) {
        String ir = """
            target triple = "amdgcn-amd-amdhsa"
            define amdgpu_kernel void @large(ptr addrspace(1) %data) {
            %lane = call i32 @llvm.amdgcn.workitem.id.x()
            %cell = getelementptr i32, ptr addrspace(1) %data, i32 %lane
            %x = load i32, ptr addrspace(1) %cell
            """ + body + "store i32 %result, ptr addrspace(1) %cell\nret void\n}\n";
        byte[] code = Compilation.of(SourceFile.of("large.ll", ir), CompileOptions.forTarget(gpu))
                .bytes();
        ByteBuffer data = ByteBuffer.allocate(inputs.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        data.asIntBuffer().put(inputs);
        try (Executable executable = Executable.load("large", code, RunOptions.defaults())) {
            executable.run(KernelLaunch.of("large", inputs.length)
                    .withArguments(List.of(KernelArgument.buffer(data.array()))));
        }
        int[] results = new int[inputs.length];
        data.asIntBuffer().get(results);
        return results;
    }

    /** In the pattern, {@code #} stands for the index and {@code @} for the next one. */
    private static String repeat(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(index -> pattern.replace("#", "" + index).replace("@", "" + (index + 1)))
                .collect(joining());
    }
}
