package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.rules.AccessedRegisters;
import dev.wavesmith.amdgpu.emulator.semantics.WaveAction;

/**
 * An instruction, decoded once into what running it needs.
 *
 * @param size its length in bytes
 */
record WaveStep(int size, AccessedRegisters footprint, WaveAction action) {}
