/**
 * What AMD's GPUs are and what they can do: the table of GPUs ({@link dev.wavesmith.isa.Gpu}), the instruction table
 * ({@link dev.wavesmith.isa.Operation}) and physical instructions ({@link dev.wavesmith.isa.GpuInstruction}).
 */
package dev.wavesmith.isa;
