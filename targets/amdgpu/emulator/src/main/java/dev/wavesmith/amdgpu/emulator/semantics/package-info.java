/**
 * What each instruction does, after AMD's ISA guides, with a class for each family.
 *
 * <p>A family turns an instruction into an {@link dev.wavesmith.amdgpu.emulator.semantics.WaveAction} once. Encodings,
 * modifiers and widths are the business of the operands, so one line gives the meaning of an operation in all its forms.
 */
package dev.wavesmith.amdgpu.emulator.semantics;
