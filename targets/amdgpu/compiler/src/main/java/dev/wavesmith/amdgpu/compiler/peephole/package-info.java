/** Tidies machine code that has its registers: short encodings, fewer branches, and no pseudo-instructions. */
package dev.wavesmith.amdgpu.compiler.peephole;
