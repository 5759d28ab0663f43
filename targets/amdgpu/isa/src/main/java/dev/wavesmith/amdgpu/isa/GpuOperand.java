package dev.wavesmith.amdgpu.isa;

/** An operand of a {@link GpuInstruction}. */
public sealed interface GpuOperand permits Register, RegisterList, Immediate, SymbolReference, Label, Off {}
