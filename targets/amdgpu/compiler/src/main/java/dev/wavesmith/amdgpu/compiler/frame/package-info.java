/** The calling convention's registers, and the code that sets up and reaches a function's scratch memory. */
package dev.wavesmith.amdgpu.compiler.frame;
