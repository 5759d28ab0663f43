package dev.wavesmith.drivers.vulkan;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.spirv.VulkanPipeline;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** In any graph, irreducible ones too, each work-item takes the same path on Vulkan as on the interpreter. */
class ControlFlowTest {
    /** Raise it with {@code -Dgraphs=N} after changing how control flow is structured. */
    private static final int GRAPHS = Integer.getInteger("graphs", 24);

    private static final Extent ITEMS = new Extent(32, 1, 1);

    @TestFactory
    Stream<DynamicTest> randomGraphs() {
        return IntStream.range(0, GRAPHS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(seed, 3 + seed % 12)));
    }

    /** Such a graph is flattened. */
    @Test
    void tangledGraph() {
        check(1, 900);
    }

    private static void check(int seed, int blocks) {
        assumeTrue(System.getenv("VK_DRIVER_FILES") != null);
        SourceFile source =
                new SourceFile("graph.ll", kernel(new Random(seed), blocks).getBytes(StandardCharsets.UTF_8));
        byte[] module = Objects.requireNonNull(
                        new VulkanPipeline(seed % 5 == 0 ? 2 : 0).compile(IrReader.read(source), PassRunner.plain()))
                .toBinary();
        assertArrayEquals(
                paths(new Interpreter(Interpreter.read(source), RunLimits.defaults())),
                paths(new VulkanDriver().open(module)));
    }

    private static byte[] paths(Device device) {
        try (device) {
            ByteStorage hashes = new ByteStorage(ITEMS.x() * Integer.BYTES);
            device.run(
                    device.kernel("walk"),
                    new Launch(1, ITEMS, ITEMS, Extent.ZERO),
                    List.of(new LaunchArgument.Buffer(hashes)));
            return hashes.array();
        }
    }

    /** Each block mixes its number into a hash, which chooses the next. After 40 steps all edges lead forward. */
    private static String kernel(Random random, int blocks) {
        StringBuilder text = new StringBuilder("""
                target triple = "spirv64-unknown-unknown"
                declare spir_func i64 @_Z13get_global_idj(i32)
                define spir_kernel void @walk(ptr addrspace(1) %out) {
                  %hash = alloca i32
                  %steps = alloca i32
                  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
                  %seed = trunc i64 %id to i32
                  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
                  store i32 %seed, ptr %hash
                  store i32 0, ptr %steps
                  br label %b0
                """);
        for (int block = 0; block < blocks; block++) {
            text.append("""
                    b#:
                      %old# = load i32, ptr %hash
                      %mixed# = add i32 %old#, 1#
                      %new# = mul i32 %mixed#, 1103515245
                      store i32 %new#, ptr %hash
                      %before# = load i32, ptr %steps
                      %after# = add i32 %before#, 1
                      store i32 %after#, ptr %steps
                      %may# = icmp ult i32 %after#, 40
                      %wants# = icmp slt i32 %new#, 0
                      %jumps# = and i1 %may#, %wants#
                    """.replace("#", Integer.toString(block)));
            int forward = Math.min(blocks, block + 1 + random.nextInt(2));
            text.append("  br i1 %jumps" + block + ", label %b" + random.nextInt(blocks + 1) + ", label %b" + forward
                    + "\n");
        }
        return text + "b" + blocks + ":\n" + """
                  %result = load i32, ptr %hash
                  store i32 %result, ptr addrspace(1) %place
                  ret void
                }
                """;
    }
}
