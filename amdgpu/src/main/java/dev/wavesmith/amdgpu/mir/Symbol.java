package dev.wavesmith.amdgpu.mir;

import dev.wavesmith.isa.SymbolReference;

/** A constant that the linker fills in. */
public record Symbol(SymbolReference reference) implements Operand {}
