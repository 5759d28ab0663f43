package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.rules.Footprint;
import dev.wavesmith.amdgpu.emulator.semantics.Action;

/**
 * An instruction, decoded once into what running it needs.
 *
 * @param size its length in bytes
 */
record Step(int size, Footprint footprint, Action action) {}
