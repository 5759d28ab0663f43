package dev.wavesmith.drivers.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceleratorTest {
    @ParameterizedTest
    @CsvSource({
        "OpenCL 3.0 PoCL, SPIR-V_1.0, true",
        "OpenCL 2.1, SPIR-V_1.0, true",
        "OpenCL 3.0 CUDA, '', false",
        "OpenCL 2.0 AMD, SPIR-V_1.0, false",
        "OpenCL 1.2, SPIR-V_1.0, false"
    })
    void spirvNeedsTheCallOfVersion21(String version, String languages, boolean reads) {
        assertEquals(reads, new Accelerator(0, "Toy", false, version, languages, 64, 256).readsSpirv());
    }
}
