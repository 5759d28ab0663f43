/** Reads a code object as a runtime's loader does: segments, dynamic relocations, metadata and kernel descriptors. */
package dev.wavesmith.amdgpu.emulator.loader;
