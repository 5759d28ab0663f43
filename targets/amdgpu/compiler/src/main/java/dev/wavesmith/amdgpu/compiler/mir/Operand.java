package dev.wavesmith.amdgpu.compiler.mir;

/** What a machine instruction reads or writes. A block is the operand of a branch. */
public sealed interface Operand permits Registers, Bits, SymbolOperand, MachineBlock, Absent {}
