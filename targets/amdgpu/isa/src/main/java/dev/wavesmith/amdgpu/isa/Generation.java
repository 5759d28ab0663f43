package dev.wavesmith.amdgpu.isa;

/**
 * A family of GPUs that share opcode numbers, spellings and bit layouts: one column of the instruction table.
 *
 * <p>Only the table and the code that reads it look at this. Everything else asks for a {@link Feature}.
 */
public enum Generation {
    GFX6,
    GFX7,
    GFX8,
    GFX9,
    GFX908,
    GFX90A,
    GFX942,
    GFX950,
    /** gfx1010 to gfx1013. */
    GFX101,
    /** gfx1030 and its kin. */
    GFX10,
    GFX11,
    GFX12
}
