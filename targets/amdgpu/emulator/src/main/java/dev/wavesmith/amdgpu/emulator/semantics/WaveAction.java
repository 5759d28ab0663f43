package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;

/** The effect of one instruction. It holds no state, so all waves share it. */
@FunctionalInterface
public interface WaveAction {
    /** Runs with the wave's address already at the next instruction. */
    void execute(Wave wave);

    default WaveAction then(WaveAction next) {
        return wave -> {
            execute(wave);
            next.execute(wave);
        };
    }
}
