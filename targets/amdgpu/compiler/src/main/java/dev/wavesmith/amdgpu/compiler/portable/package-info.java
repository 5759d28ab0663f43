/** Turns portable IR, with SPIR's address spaces and calls of OpenCL builtins, into IR for an AMD GPU. */
package dev.wavesmith.amdgpu.compiler.portable;
