/** Instructions to bits and back, both driven by the layouts in {@code layouts.txt}. */
package dev.wavesmith.amdgpu.isa.encoding;
