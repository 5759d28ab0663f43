package dev.wavesmith.amdgpu.isa;

/** The target of a branch. A decoded branch has an {@link Immediate} instead: signed dwords from its own end. */
public record Label(String name) implements GpuOperand {}
