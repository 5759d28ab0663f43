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
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private static final int RUNS = 16;
    private static final Extent ONE = new Extent(1, 1, 1);
    private static final SourceFile TICKETS = SourceFile.of("tickets.ll", """
        target triple = "spirv64"
        @next = addrspace(1) global i32 0
        define spir_kernel void @draw(ptr addrspace(1) %out) {
          %ticket = load i32, ptr addrspace(1) @next
          %after = add i32 %ticket, 1
          store i32 %after, ptr addrspace(1) @next
          store i32 %ticket, ptr addrspace(1) %out
          ret void
        }
        """);

    @Test
    void runsFromSeveralThreadsTakeTurns() throws InterruptedException {
        assumeTrue(System.getenv("VK_DRIVER_FILES") != null);
        byte[] module = Objects.requireNonNull(
                        new VulkanPipeline(2).compile(IrReader.read(TICKETS), PassRunner.plain()))
                .toBinary();
        try (Device device = new VulkanDriver().open(module);
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            Callable<Long> draw = () -> {
                ByteStorage ticket = new ByteStorage(Integer.BYTES);
                device.run(
                        device.kernel("draw"),
                        new Launch(1, ONE, ONE, Extent.ZERO),
                        List.of(new LaunchArgument.Buffer(ticket)));
                return ticket.load(0, Integer.BYTES);
            };
            Set<Long> tickets = threads.invokeAll(Collections.nCopies(RUNS, draw)).stream()
                    .map(Future::resultNow)
                    .collect(Collectors.toSet());
            assertEquals(RUNS, tickets.size());
        }
    }
}
