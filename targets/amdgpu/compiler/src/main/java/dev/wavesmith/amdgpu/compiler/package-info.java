/** The AMDGPU back end. {@link dev.wavesmith.amdgpu.compiler.Pipeline} lists its passes. */
package dev.wavesmith.amdgpu.compiler;
