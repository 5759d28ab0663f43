package dev.wavesmith.isa;

/** An operand of a {@link GpuInstruction}. */
public sealed interface GpuOperand permits Register, RegisterList, Immediate, SymbolReference, Label, Off {}
