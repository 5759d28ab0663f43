package dev.wavesmith.api.driver;

import dev.wavesmith.binary.elf.ElfFile;
import java.util.Arrays;

/** What runs a program, which its contents decide. */
public enum DeviceKind {
    INTERPRETER,
    EMULATOR,
    DRIVER;

    private static final byte[] SPIRV_MAGIC = {0x03, 0x02, 0x23, 0x07};

    public static DeviceKind of(byte[] program) {
        if (ElfFile.isElf(program)) {
            return EMULATOR;
        }
        return Arrays.equals(Arrays.copyOf(program, SPIRV_MAGIC.length), SPIRV_MAGIC) ? DRIVER : INTERPRETER;
    }
}
