package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_HI_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_HI_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_U16_D16_HI;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B16_D16_HI;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B8_D16_HI;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_D16_HI_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_D16_HI_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_D16_HI_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_D16_HI_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_D16_HI_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_D16_HI_B8;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import org.jspecify.annotations.Nullable;

/** The loads and stores of less than a dword, and their forms for the high half of a register. */
final class HalfOpcodes {
    private HalfOpcodes() {}

    /** How many bytes a load gives below its zeros; all four for any other instruction. */
    static int zeroExtendedBytes(GpuOpcode opcode) {
        return switch (opcode) {
            case DS_LOAD_U8, FLAT_LOAD_U8, GLOBAL_LOAD_U8, SCRATCH_LOAD_U8, BUFFER_LOAD_U8 -> Byte.BYTES;
            case DS_LOAD_U16, FLAT_LOAD_U16, GLOBAL_LOAD_U16, SCRATCH_LOAD_U16, BUFFER_LOAD_U16 -> Short.BYTES;
            default -> Integer.BYTES;
        };
    }

    /**
     * The same access to the high half, or null. Such a load also reads the register, whose low half it keeps, so it waits
     * for a load of that half. Only LDS answers soon enough for that to pay.
     */
    static @Nullable GpuOpcode ofHighHalf(GpuOpcode opcode) {
        return switch (opcode) {
            case DS_LOAD_U16 -> DS_LOAD_U16_D16_HI;
            case DS_STORE_B8 -> DS_STORE_B8_D16_HI;
            case DS_STORE_B16 -> DS_STORE_B16_D16_HI;
            case FLAT_STORE_B8 -> FLAT_STORE_D16_HI_B8;
            case FLAT_STORE_B16 -> FLAT_STORE_D16_HI_B16;
            case GLOBAL_STORE_B8 -> GLOBAL_STORE_D16_HI_B8;
            case GLOBAL_STORE_B16 -> GLOBAL_STORE_D16_HI_B16;
            case SCRATCH_STORE_B8 -> SCRATCH_STORE_D16_HI_B8;
            case SCRATCH_STORE_B16 -> SCRATCH_STORE_D16_HI_B16;
            case BUFFER_STORE_B8 -> BUFFER_STORE_D16_HI_B8;
            case BUFFER_STORE_B16 -> BUFFER_STORE_D16_HI_B16;
            default -> null;
        };
    }
}
