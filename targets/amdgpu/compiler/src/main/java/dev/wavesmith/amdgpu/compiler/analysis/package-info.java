/** The live intervals of machine code, and the checks of its form. */
package dev.wavesmith.amdgpu.compiler.analysis;
