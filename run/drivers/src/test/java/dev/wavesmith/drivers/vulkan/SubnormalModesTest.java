package dev.wavesmith.drivers.vulkan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.spirv.VulkanPipeline;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** A kernel gets the modes that it would like, with those that the device ties to them. */
class SubnormalModesTest {
    private static final String KERNEL = """
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @widen(ptr addrspace(1) %out, float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
              %wide = fpext float %x to double
              store double %wide, ptr addrspace(1) %out
              ret void
            }
            """;

    @Test
    void addsWhatTheDeviceHas() {
        assertEquals(List.of(), kept(List.of()));
        assertEquals(List.of(), kept(List.of(List.of(16), List.of(32))));
        assertEquals(List.of(64), kept(List.of(List.of(16), List.of(32), List.of(64))));
        assertEquals(List.of(16, 64), kept(List.of(List.of(16, 64), List.of(32))));
    }

    private static List<Integer> kept(List<List<Integer>> groups) {
        byte[] module = Objects.requireNonNull(new VulkanPipeline(2)
                        .compile(IrReader.read(SourceFile.of("widen.ll", KERNEL)), PassRunner.plain()))
                .toBinary();
        List<Integer> widths = new ArrayList<>();
        SpirvInstructionReader reader =
                SpirvInstructionReader.of(new SubnormalModes(groups).addTo(module, VulkanDriver.reflect(module)));
        while (reader.advance()) {
            if (reader.op() == Op.ExecutionMode && reader.operand(1) == ExecutionMode.DenormPreserve.value()) {
                widths.add(reader.operand(2));
            }
        }
        return widths;
    }
}
