package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.memory.DeviceMemory;

/** A scalar register or a constant. */
final class ScalarSource {
    private final RegisterFile file;
    private final int index;
    private final long constant;
    private final int width;

    ScalarSource(GpuOperand operand, int width) {
        this.width = width;
        Register register = operand instanceof Register named ? named : Register.NULL;
        switch (register.file()) {
            case NULL, SHARED_BASE, SHARED_LIMIT, PRIVATE_BASE, PRIVATE_LIMIT -> {
                file = RegisterFile.NULL;
                index = 0;
            }
            case SCC, VCCZ, EXECZ -> {
                file = register.file();
                index = 0;
            }
            default -> {
                file = RegisterFile.SGPR;
                index = WaveRegisters.scalarIndex(register);
            }
        }
        constant = operand instanceof Immediate immediate ? immediate.bits() : aperture(register.file());
    }

    /** Only a 64-bit read of an aperture register is of use: its low half is the offset of the base or the limit. */
    private static long aperture(RegisterFile file) {
        return switch (file) {
            case SHARED_BASE -> (long) DeviceMemory.LOCAL_APERTURE << Integer.SIZE;
            case SHARED_LIMIT -> ((DeviceMemory.LOCAL_APERTURE + 1L) << Integer.SIZE) - 1;
            case PRIVATE_BASE -> (long) DeviceMemory.PRIVATE_APERTURE << Integer.SIZE;
            case PRIVATE_LIMIT -> ((DeviceMemory.PRIVATE_APERTURE + 1L) << Integer.SIZE) - 1;
            default -> 0;
        };
    }

    int width() {
        return width;
    }

    /** The dword or the pair of dwords, zero-extended. */
    long unsigned(Wave wave) {
        if (file == RegisterFile.SGPR) {
            return width == Long.SIZE ? wave.scalarPair(index) : Integer.toUnsignedLong(wave.scalar(index));
        }
        if (file == RegisterFile.NULL) {
            return width == Long.SIZE ? constant : constant & 0xFFFF_FFFFL;
        }
        boolean isSet =
                file == RegisterFile.SCC ? wave.scc() : (file == RegisterFile.VCCZ ? wave.vcc() : wave.exec()) == 0;
        return isSet ? 1 : 0;
    }

    long signed(Wave wave) {
        return width == Long.SIZE ? unsigned(wave) : (int) unsigned(wave);
    }

    double number(Wave wave) {
        FloatFormat format = WaveOperands.format(width);
        double value = format.valueOf(unsigned(wave));
        return wave.mode().flushesInputs(format) ? format.flush(value) : value;
    }
}
