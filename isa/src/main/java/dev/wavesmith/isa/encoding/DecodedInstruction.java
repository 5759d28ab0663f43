package dev.wavesmith.isa.encoding;

import dev.wavesmith.isa.GpuInstruction;

/** An instruction, and the bytes that it took. */
public record DecodedInstruction(GpuInstruction instruction, int size) {}
