package dev.wavesmith.amdgpu.select;

import dev.wavesmith.amdgpu.mir.Absent;
import dev.wavesmith.amdgpu.mir.Operand;

/** The operands by which an instruction reaches memory; either register may be {@link Absent#OFF}. */
record Address(Operand vector, Operand scalar, int offset) {}
