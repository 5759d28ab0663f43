package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;

/** How a memory instruction finds each lane's place. */
@FunctionalInterface
interface Addressing {
    OperandPlace locate(Wave wave, int lane, int size, boolean writes);
}
