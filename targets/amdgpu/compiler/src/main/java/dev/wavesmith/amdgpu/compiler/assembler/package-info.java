/** Assembles the text that this back end and LLVM's print, directives included, into an ELF object. */
package dev.wavesmith.amdgpu.compiler.assembler;
