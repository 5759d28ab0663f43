package dev.wavesmith.amdgpu.mir;

/** An optional operand that is left out. */
public enum Absent implements Operand {
    OFF
}
