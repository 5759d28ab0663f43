package dev.wavesmith.amdgpu.isa;

import java.util.List;

/** The addresses of an image instruction, in registers that need not be consecutive ({@link Feature#NSA}). */
public record RegisterList(List<Register> registers) implements GpuOperand {
    public RegisterList {
        registers = List.copyOf(registers);
    }
}
