package dev.wavesmith.drivers.vulkan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.spirv.VulkanPipeline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Quotients and roots are IEEE 754's, bit for bit, even on a device that flushes subnormal numbers. */
class CorrectRoundingTest {
    private static final int ITEMS = 1 << 16;
    private static final int WORDS = 4;

    private static final String KERNEL = """
            target triple = "spirv64-unknown-unknown"
            declare spir_func i64 @_Z13get_global_idj(i32)
            define spir_kernel void @round(ptr addrspace(1) %rows) {
              %id = call spir_func i64 @_Z13get_global_idj(i32 0)
              %x.at = getelementptr [4 x i64], ptr addrspace(1) %rows, i64 %id
              %y.at = getelementptr i64, ptr addrspace(1) %x.at, i64 1
              %quotient.at = getelementptr i64, ptr addrspace(1) %x.at, i64 2
              %root.at = getelementptr i64, ptr addrspace(1) %x.at, i64 3
              %x = load $T, ptr addrspace(1) %x.at
              %y = load $T, ptr addrspace(1) %y.at
              %quotient = fdiv $T %x, %y
              %root = call $T @llvm.sqrt.$S($T %x)
              store $T %quotient, ptr addrspace(1) %quotient.at
              store $T %root, ptr addrspace(1) %root.at
              ret void
            }
            """;

    @Test
    void floats() {
        ByteBuffer rows = run("float", Float.SIZE, Float.PRECISION - 1);
        for (int row = 0; row < rows.limit(); row += WORDS * Long.BYTES) {
            float x = rows.getFloat(row);
            float y = rows.getFloat(row + Long.BYTES);
            assertEquals(x / y, rows.getFloat(row + 2 * Long.BYTES), () -> x + " / " + y);
            assertEquals((float) Math.sqrt(x), rows.getFloat(row + 3 * Long.BYTES), () -> "root of " + x);
        }
    }

    @Test
    void doubles() {
        ByteBuffer rows = run("double", Double.SIZE, Double.PRECISION - 1);
        for (int row = 0; row < rows.limit(); row += WORDS * Long.BYTES) {
            double x = rows.getDouble(row);
            double y = rows.getDouble(row + Long.BYTES);
            assertEquals(x / y, rows.getDouble(row + 2 * Long.BYTES), () -> x + " / " + y);
            assertEquals(Math.sqrt(x), rows.getDouble(row + 3 * Long.BYTES), () -> "root of " + x);
        }
    }

    private static ByteBuffer run(String type, int bits, int fractionBits) {
        assumeTrue(System.getenv("VK_DRIVER_FILES") != null);
        SourceFile source = SourceFile.of("round.ll", KERNEL.replace("$T", type).replace("$S", "f" + bits));
        byte[] module = Objects.requireNonNull(new VulkanPipeline(2).compile(IrReader.read(source), PassRunner.plain()))
                .toBinary();
        ByteBuffer rows = ByteBuffer.allocate(ITEMS * WORDS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Random random = new Random(bits);
        while (rows.hasRemaining()) {
            rows.putLong(sample(random, bits, fractionBits));
        }
        try (Device device = new VulkanDriver().open(module)) {
            Launch launch = new Launch(1, new Extent(ITEMS, 1, 1), new Extent(64, 1, 1), Extent.ZERO);
            device.run(
                    device.kernel("round"), launch, List.of(new LaunchArgument.Buffer(new ByteStorage(rows.array()))));
        }
        return rows;
    }

    /** Often at the ends of the exponents' range, and with a fraction that is short or nearly all ones. */
    private static long sample(Random random, int bits, int fractionBits) {
        int largest = (1 << (bits - fractionBits - 1)) - 1;
        long[] exponents = {
            0, 1, largest / 2, largest / 2 + random.nextInt(fractionBits), largest - 1, largest, random.nextInt(largest)
        };
        long few = random.nextLong() << random.nextInt(fractionBits);
        long[] fractions = {0, few, ~few, random.nextInt(8), random.nextLong(), random.nextLong()};
        return (random.nextBoolean() ? 1L << (bits - 1) : 0)
                | exponents[random.nextInt(exponents.length)] << fractionBits
                | (fractions[random.nextInt(fractions.length)] & ((1L << fractionBits) - 1));
    }
}
