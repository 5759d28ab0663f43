/** Instructions as text, in the syntax of LLVM's assembler. */
package dev.wavesmith.amdgpu.isa.syntax;
