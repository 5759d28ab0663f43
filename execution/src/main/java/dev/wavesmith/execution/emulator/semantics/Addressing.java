package dev.wavesmith.execution.emulator.semantics;

import dev.wavesmith.execution.emulator.state.Wave;

/** How a memory instruction finds each lane's place. */
@FunctionalInterface
interface Addressing {
    Place locate(Wave wave, int lane, int size, boolean writes);
}
