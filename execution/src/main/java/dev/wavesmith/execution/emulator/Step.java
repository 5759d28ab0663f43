package dev.wavesmith.execution.emulator;

import dev.wavesmith.execution.emulator.rules.Footprint;
import dev.wavesmith.execution.emulator.semantics.Action;

/**
 * An instruction, decoded once into what running it needs.
 *
 * @param size its length in bytes
 */
record Step(int size, Footprint footprint, Action action) {}
