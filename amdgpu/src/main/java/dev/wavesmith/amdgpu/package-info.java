/** The AMDGPU back end. {@link dev.wavesmith.amdgpu.Pipeline} lists its passes. */
package dev.wavesmith.amdgpu;
