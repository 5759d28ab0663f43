package dev.wavesmith.intel.emulator.state;

import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;

/** What the threads of one work-group share. */
public record GroupMemory(
        DeviceMemory global, SurfaceStates surfaces, ByteStorage payload, ByteStorage local, int threads) {}
