package dev.wavesmith.drivers.vulkan;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.VulkanPipeline;
import dev.wavesmith.spirv.grammar.Capability;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ShortcomingsTest {
    private static final String KERNEL = """
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @square(ptr addrspace(1) %out, double %x) {
              %square = fmul double %x, %x
              store double %square, ptr addrspace(1) %out
              atomicrmw add ptr addrspace(1) %out, i64 1 monotonic
              ret void
            }
            """;

    private final byte[] module = compile(KERNEL);

    @Test
    void whatTheModuleDoesNotUseMayBeMissing() {
        assertDoesNotThrow(() -> new Shortcomings("Toy", Set.of(Capability.Float16), Set.of(16), true).check(module));
    }

    @Test
    void aMissingCapabilityIsNamed() {
        assertEquals("the module needs Float64, which Toy lacks", refusal(Set.of(Capability.Float64), Set.of()));
    }

    @Test
    void looseFloatsAreNamed() {
        assertEquals(
                "the module needs rounding to nearest, signed zeros, infinities and NaNs of 64 bits, which Toy lacks",
                refusal(Set.of(), Set.of(64)));
    }

    @Test
    void wideAtomicsOnLocalMemoryAreToldFromThoseOnBuffers() {
        byte[] local = compile(KERNEL.replace("add ptr addrspace(1) %out", "add ptr addrspace(3) @sum")
                + "@sum = internal addrspace(3) global i64 poison");
        Shortcomings toy = new Shortcomings("Toy", Set.of(), Set.of(), true);
        assertEquals(
                "the module needs 64-bit atomics on local memory, which Toy lacks",
                assertThrows(Fault.class, () -> toy.check(local)).getMessage());
    }

    private static byte[] compile(String ir) {
        return new VulkanPipeline(2)
                .compile(IrReader.read(SourceFile.of("square.ll", ir)), PassRunner.plain())
                .toBinary();
    }

    private String refusal(Set<Capability> capabilities, Set<Integer> looseFloats) {
        return assertThrows(Fault.class, () -> new Shortcomings("Toy", capabilities, looseFloats, false).check(module))
                .getMessage();
    }
}
