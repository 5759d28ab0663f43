/** What a wave holds and can reach: registers, modes, scratch, and its work-group's local memory. */
package dev.wavesmith.amdgpu.emulator.state;
