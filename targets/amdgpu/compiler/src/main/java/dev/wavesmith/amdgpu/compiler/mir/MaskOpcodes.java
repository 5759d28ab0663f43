package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;

/** The scalar operations on a whole lane mask, for one wave size. */
public record MaskOpcodes(
        GpuOpcode move,
        GpuOpcode not,
        GpuOpcode and,
        GpuOpcode or,
        GpuOpcode xor,
        GpuOpcode andNot,
        GpuOpcode orNot,
        GpuOpcode select,
        GpuOpcode andSaveExec,
        GpuOpcode andNotSaveExec,
        GpuOpcode orSaveExec,
        GpuOpcode xorSaveExec,
        GpuOpcode wholeQuads) {
    private static final MaskOpcodes WAVE32 = new MaskOpcodes(
            GpuOpcode.S_MOV_B32,
            GpuOpcode.S_NOT_B32,
            GpuOpcode.S_AND_B32,
            GpuOpcode.S_OR_B32,
            GpuOpcode.S_XOR_B32,
            GpuOpcode.S_AND_NOT1_B32,
            GpuOpcode.S_OR_NOT1_B32,
            GpuOpcode.S_CSELECT_B32,
            GpuOpcode.S_AND_SAVEEXEC_B32,
            GpuOpcode.S_AND_NOT0_SAVEEXEC_B32,
            GpuOpcode.S_OR_SAVEEXEC_B32,
            GpuOpcode.S_XOR_SAVEEXEC_B32,
            GpuOpcode.S_WQM_B32);
    private static final MaskOpcodes WAVE64 = new MaskOpcodes(
            GpuOpcode.S_MOV_B64,
            GpuOpcode.S_NOT_B64,
            GpuOpcode.S_AND_B64,
            GpuOpcode.S_OR_B64,
            GpuOpcode.S_XOR_B64,
            GpuOpcode.S_AND_NOT1_B64,
            GpuOpcode.S_OR_NOT1_B64,
            GpuOpcode.S_CSELECT_B64,
            GpuOpcode.S_AND_SAVEEXEC_B64,
            GpuOpcode.S_AND_NOT0_SAVEEXEC_B64,
            GpuOpcode.S_OR_SAVEEXEC_B64,
            GpuOpcode.S_XOR_SAVEEXEC_B64,
            GpuOpcode.S_WQM_B64);

    public static MaskOpcodes of(Target target) {
        return target.isWave32() ? WAVE32 : WAVE64;
    }
}
