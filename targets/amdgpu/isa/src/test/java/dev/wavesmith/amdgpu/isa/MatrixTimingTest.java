package dev.wavesmith.amdgpu.isa;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MatrixTimingTest {
    @ParameterizedTest
    @EnumSource(names = {"GFX908", "GFX90A", "GFX942", "GFX950"})
    void everyProductHasItsPasses(Gpu gpu) {
        for (GpuOpcode opcode : GpuOpcode.values()) {
            Variant variant = opcode.variant(gpu);
            assertTrue(variant == null || opcode.is(Flag.MATRIX) == (variant.passes() > 0), opcode.name());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "V_MFMA_F32_32X32X8_F16, GFX90A, 0, 16",
        "V_MFMA_F32_32X32X8_F16, GFX942, 0, 8",
        "V_MFMA_F32_32X32X4_2B_F16, GFX942, 0, 16",
        "V_MFMA_F64_16X16X4_F64, GFX942, 0, 8",
        "V_MFMA_F64_16X16X4_F64, GFX950, 0, 16",
        "V_MFMA_F32_16X16X128_F8F6F4, GFX950, 0, 8",
        "V_MFMA_F32_16X16X128_F8F6F4, GFX950, 4, 4"
    })
    void passesDependOnTheGpuAndTheFormats(GpuOpcode product, Gpu gpu, int format, int passes) {
        Fields fields = Fields.of(Field.CBSZ, format).with(Field.BLGP, format);
        assertEquals(passes, MatrixTiming.of(product, fields, Target.of(gpu)).passes());
    }

    @Test
    void refusesAProductThatTheGpuLacks() {
        assertThrows(
                CompileException.class,
                () -> MatrixTiming.of(GpuOpcode.V_MFMA_F32_16X16X32_F16, Fields.NONE, Target.of(Gpu.GFX942)));
    }
}
