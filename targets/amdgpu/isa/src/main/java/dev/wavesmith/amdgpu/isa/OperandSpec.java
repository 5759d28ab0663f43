package dev.wavesmith.amdgpu.isa;

/**
 * What an opcode expects of one operand.
 *
 * @param dwords the width, or {@link #VARIABLE}; for a lane mask ask {@link #dwords(Target)}
 * @param isOptional whether it may be {@link Off}
 * @param isTied whether this source must be in the register of the first result (if that is not {@link Off}); assembly
 *     names the register once
 * @param takesModifiers whether {@link Field#NEG} and {@link Field#ABS} apply to it
 */
public record OperandSpec(
        Slot slot,
        OperandClass operandClass,
        ValueType type,
        int dwords,
        boolean isOptional,
        boolean isTied,
        boolean takesModifiers) {
    /** The width of an operand that depends on the instruction's fields, its other operands or the wave size. */
    public static final int VARIABLE = 0;

    public boolean isResult() {
        return slot == Slot.DST || slot == Slot.CARRY_OUT;
    }

    public boolean isLaneMask() {
        return type == ValueType.LANE_MASK;
    }

    /** The width on a target; still {@link #VARIABLE} for the addresses and image data that fields decide. */
    public int dwords(Target target) {
        return isLaneMask() ? target.laneMaskDwords() : dwords;
    }

    /** Whether a VGPR here is half a register, so that {@link Field#OP_SEL} says which half. */
    public boolean isHalf(GpuOpcode opcode, Target target) {
        return type.bits() == Short.SIZE && target.has(Feature.TRUE16) && !opcode.is(Flag.MIXED);
    }

    /** The operand's bit in {@link Field#NEG}, {@link Field#ABS} and {@link Field#OP_SEL}, as a mask; or 0. */
    public int fieldBit() {
        if (slot == Slot.DST) {
            return 1 << 3;
        }
        return sourceNumber() < 0 ? 0 : 1 << sourceNumber();
    }

    /** 0 to 2 for the sources of an ALU instruction, else -1. */
    public int sourceNumber() {
        return switch (slot) {
            case SRC0 -> 0;
            case SRC1 -> 1;
            case SRC2 -> 2;
            default -> -1;
        };
    }
}
