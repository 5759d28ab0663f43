package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.GpuInstruction;

/** An instruction, and the bytes that it took. */
public record DecodedInstruction(GpuInstruction instruction, int size) {}
