package dev.wavesmith.amdgpu.isa.descriptor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class KernelDescriptorTest {
    @Test
    void fieldsLieWhereTheAbiPutsThem() {
        KernelDescriptor descriptor = new KernelDescriptor();
        descriptor.set(Field.KERNARG_SIZE, 0x110);
        descriptor.set(Field.KERNEL_CODE_ENTRY_BYTE_OFFSET, -64);
        descriptor.set(Field.FLOAT_DENORM_MODE_16_64, 3);
        descriptor.set(Field.FORWARD_PROGRESS, true);
        descriptor.set(Field.USER_SGPR_COUNT, 6);
        descriptor.set(Field.WAVEFRONT_SIZE32, true);
        assertEquals(
                "00".repeat(8) + "1001000000000000" + "c0ffffffffffffff" + "00".repeat(24) + "00000c80" + "0c000000"
                        + "0004" + "00".repeat(6),
                HexFormat.of().formatHex(descriptor.toBytes()));
        KernelDescriptor read = KernelDescriptor.read(descriptor.toBytes());
        assertEquals(0x800c0000L, read.get(Field.COMPUTE_PGM_RSRC1));
        assertEquals(-64, read.get(Field.KERNEL_CODE_ENTRY_BYTE_OFFSET));
    }

    @Test
    void aValueMustFitItsField() {
        assertThrows(IllegalArgumentException.class, () -> new KernelDescriptor().set(Field.USER_SGPR_COUNT, 32));
    }
}
