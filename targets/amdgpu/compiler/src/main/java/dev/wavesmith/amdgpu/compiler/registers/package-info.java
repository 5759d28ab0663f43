/** From virtual registers to physical ones: coalescing, assignment, spilling, and the moves that copies become. */
package dev.wavesmith.amdgpu.compiler.registers;
