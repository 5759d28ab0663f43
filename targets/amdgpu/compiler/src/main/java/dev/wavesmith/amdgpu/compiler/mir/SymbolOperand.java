package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.SymbolReference;

/** A constant that the linker fills in. */
public record SymbolOperand(SymbolReference reference) implements Operand {}
