/** Translates legal IR to SPIR-V, instruction for instruction, one class a family of operations. */
package dev.wavesmith.spirv.translate;
