package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Operand;

/** The operands by which an instruction reaches memory; either register may be {@link Absent#OFF}. */
record Address(Operand vector, Operand scalar, int offset) {}
