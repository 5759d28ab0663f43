/**
 * What AMD's GPUs are and what they can do: the table of GPUs ({@link dev.wavesmith.amdgpu.isa.Gpu}), the instruction table
 * ({@link dev.wavesmith.amdgpu.isa.Operation}) and physical instructions ({@link dev.wavesmith.amdgpu.isa.GpuInstruction}).
 */
package dev.wavesmith.amdgpu.isa;
