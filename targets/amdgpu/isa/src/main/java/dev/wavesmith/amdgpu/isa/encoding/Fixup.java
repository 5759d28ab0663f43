package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.GpuOperand;

/**
 * Bits that were left zero because they depend on an address.
 *
 * @param offset bytes from the start of the instruction
 * @param operand a {@link dev.wavesmith.amdgpu.isa.Label}, for 16 bits that hold the signed distance in dwords from the end of
 *     the instruction; or a {@link dev.wavesmith.amdgpu.isa.SymbolReference}, for a 32-bit literal
 */
public record Fixup(int offset, GpuOperand operand) {}
