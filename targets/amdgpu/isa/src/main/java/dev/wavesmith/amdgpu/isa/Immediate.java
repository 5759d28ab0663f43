package dev.wavesmith.amdgpu.isa;

/**
 * A constant, as the bits that the operation sees: 1.0 for a double-precision operand is {@code 0x3ff0000000000000}.
 * Narrower values may be sign- or zero-extended. The encoder picks an inline constant where there is one.
 *
 * @param forcesLiteral whether the value goes in a literal even if it has an inline constant
 */
public record Immediate(long bits, boolean forcesLiteral) implements GpuOperand {
    public static Immediate of(long bits) {
        return new Immediate(bits, false);
    }
}
