package dev.wavesmith.amdgpu.isa;

/** An optional operand that is left out: an address part, or the result of an atomic that returns nothing. */
public enum Off implements GpuOperand {
    OFF
}
