package dev.wavesmith.amdgpu.compiler.mir;

/** An optional operand that is left out. */
public enum Absent implements Operand {
    OFF
}
