package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.GpuInstruction;

/**
 * Watches a run, as a debugger would. The wave stands still during a call, and its registers, scratch and local memory
 * can be read. Addresses are those of the file, as the disassembler and DWARF give them.
 */
public interface Observer {
    default void before(long address, GpuInstruction instruction, Wave wave) {}

    default void after(long address, GpuInstruction instruction, Wave wave) {}

    /** The launch has run to its end. */
    default void finished() {}
}
