package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Register;

/** A scalar register, or a pair of them, that an instruction writes. */
record ScalarResult(int index, int width) {
    ScalarResult(Register register, int width) {
        this(WaveRegisters.scalarIndex(register), width);
    }

    /** The register as a source. */
    long read(Wave wave) {
        return width == Long.SIZE ? wave.scalarPair(index) : Integer.toUnsignedLong(wave.scalar(index));
    }

    /** Writes the low bits of a value, and returns whether any of them is set. */
    boolean write(Wave wave, long value) {
        if (width == Long.SIZE) {
            wave.setScalarPair(index, value);
            return value != 0;
        }
        wave.setScalar(index, (int) value);
        return (int) value != 0;
    }
}
