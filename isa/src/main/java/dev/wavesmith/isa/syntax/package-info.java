/** Instructions as text, in the syntax of LLVM's assembler. */
package dev.wavesmith.isa.syntax;
