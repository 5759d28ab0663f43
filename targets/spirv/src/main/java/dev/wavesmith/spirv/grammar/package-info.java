/**
 * The table of SPIR-V's opcodes and enumerants: number, spelling, operands, and the version and capabilities that
 * each needs. It drives the binary, the text, the capabilities that a module declares, and the {@code __spirv_*}
 * builtins. Constants keep the specification's spelling, and a test holds every row against Khronos's grammar.
 */
package dev.wavesmith.spirv.grammar;
