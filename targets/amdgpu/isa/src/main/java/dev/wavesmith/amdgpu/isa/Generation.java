package dev.wavesmith.amdgpu.isa;

/**
 * A family of GPUs that share opcode numbers, spellings and bit layouts: one column of the instruction table.
 *
 * <p>Only the table and the code that reads it look at this. Everything else asks for a {@link Feature}.
 */
public enum Generation {
    GFX7,
    GFX9,
    GFX908,
    GFX90A,
    GFX942,
    GFX950,
    GFX10,
    GFX11,
    GFX12
}
