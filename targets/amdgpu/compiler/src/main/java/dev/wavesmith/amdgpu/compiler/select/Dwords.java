package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_AND_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ASHR_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BFE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BFE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MUL_HI_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MUL_HI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MUL_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_NOT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_OR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SEXT_I32_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SEXT_I32_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SUBB_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SUB_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SUB_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_XOR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_CO_CI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_CO_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_NC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_AND_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ASHRREV_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHLREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHL_ADD_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHRREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_HI_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_HI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_LO_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_NOT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_OR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_CO_CI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_CO_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_NC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_XOR_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Opcode;

/**
 * Integer operations on operands, not on IR values. Each takes the scalar unit unless a source is in a VGPR, and skips
 * what a constant makes needless, which is common in the halves of 64-bit values.
 */
final class Dwords {
    private static final int SIGN_SHIFT = Integer.SIZE - 1;
    private static final int SCALAR_FIELD_WIDTH_SHIFT = 16;

    private final MachineBuilder builder;
    private final Values values;
    private final Target target;

    Dwords(MachineBuilder builder, Values values, Target target) {
        this.values = values;
        this.builder = builder;
        this.target = target;
    }

    static boolean areScalar(Operand left, Operand right) {
        return !OperandRules.isVgpr(left) && !OperandRules.isVgpr(right);
    }

    Registers unary(GpuOpcode scalar, GpuOpcode vector, Operand operand) {
        return builder.compute(OperandRules.isVgpr(operand) ? vector : scalar, operand);
    }

    Registers binary(GpuOpcode scalar, GpuOpcode vector, Operand left, Operand right) {
        if (!areScalar(left, right) || !scalar.existsOn(target)) {
            return builder.compute(vector, left, right);
        }
        boolean movesConstantRight = left instanceof Bits && scalar.is(Flag.COMMUTABLE);
        return movesConstantRight ? builder.compute(scalar, right, left) : builder.compute(scalar, left, right);
    }

    Operand add(Operand left, Operand right) {
        if (left.equals(Bits.ZERO) || right.equals(Bits.ZERO)) {
            return left.equals(Bits.ZERO) ? right : left;
        }
        if (left instanceof Bits first && right instanceof Bits second) {
            return Bits.of((int) (first.value() + second.value()));
        }
        return binary(S_ADD_I32, target.has(Feature.ADD_NO_CARRY) ? V_ADD_NC_U32 : V_ADD_CO_U32, left, right);
    }

    Operand subtract(Operand left, Operand right) {
        return binary(S_SUB_I32, target.has(Feature.ADD_NO_CARRY) ? V_SUB_NC_U32 : V_SUB_CO_U32, left, right);
    }

    Operand multiply(Operand left, Operand right) {
        if (left.equals(Bits.ZERO) || right.equals(Bits.ZERO)) {
            return Bits.ZERO;
        }
        return binary(S_MUL_I32, V_MUL_LO_U32, left, right);
    }

    Operand multiplyHigh(Operand left, Operand right, boolean signed) {
        boolean isScalar = areScalar(left, right);
        Registers high = signed
                ? binary(S_MUL_HI_I32, V_MUL_HI_I32, left, right)
                : binary(S_MUL_HI_U32, V_MUL_HI_U32, left, right);
        return isScalar ? builder.in(Bank.SGPR, high, 1) : high;
    }

    Operand and(Operand left, Operand right) {
        if (left.equals(Bits.ZERO) || right.equals(Bits.ALL_ONES)) {
            return left;
        }
        return right.equals(Bits.ZERO) || left.equals(Bits.ALL_ONES)
                ? right
                : binary(S_AND_B32, V_AND_B32, left, right);
    }

    Operand or(Operand left, Operand right) {
        if (right.equals(Bits.ZERO) || left.equals(Bits.ALL_ONES)) {
            return left;
        }
        return left.equals(Bits.ZERO) || right.equals(Bits.ALL_ONES) ? right : binary(S_OR_B32, V_OR_B32, left, right);
    }

    Operand xor(Operand left, Operand right) {
        if (left.equals(Bits.ZERO) || right.equals(Bits.ZERO)) {
            return left.equals(Bits.ZERO) ? right : left;
        }
        return right.equals(Bits.ALL_ONES)
                ? unary(S_NOT_B32, V_NOT_B32, left)
                : binary(S_XOR_B32, V_XOR_B32, left, right);
    }

    Operand shift(Opcode kind, Operand value, Operand amount) {
        if (amount.equals(Bits.ZERO) || value.equals(Bits.ZERO)) {
            return value;
        }
        if (areScalar(value, amount)) {
            return builder.compute(byShift(kind, S_LSHL_B32, S_LSHR_B32, S_ASHR_I32), value, amount);
        }
        return builder.compute(byShift(kind, V_LSHLREV_B32, V_LSHRREV_B32, V_ASHRREV_I32), amount, value);
    }

    static GpuOpcode byShift(Opcode kind, GpuOpcode left, GpuOpcode logical, GpuOpcode arithmetic) {
        return kind == Opcode.SHL ? left : kind == Opcode.LSHR ? logical : arithmetic;
    }

    /** All ones if the value is negative, else zero. */
    Operand sign(Operand value) {
        return value instanceof Bits bits
                ? Bits.of((int) bits.value() >> SIGN_SHIFT)
                : shift(Opcode.ASHR, value, Bits.of(SIGN_SHIFT));
    }

    /** The {@code width} bits from {@code offset} on, extended to a dword. The width is below 32. */
    Operand field(Operand value, int offset, int width, boolean signed) {
        if (offset == 0 && !signed) {
            return and(value, Bits.of((1 << width) - 1));
        }
        if (OperandRules.isVgpr(value)) {
            return builder.compute(signed ? V_BFE_I32 : V_BFE_U32, value, Bits.of(offset), Bits.of(width));
        }
        if (offset == 0 && (width == Byte.SIZE || width == Short.SIZE)) {
            return builder.compute(width == Byte.SIZE ? S_SEXT_I32_I8 : S_SEXT_I32_I16, value);
        }
        return builder.compute(
                signed ? S_BFE_I32 : S_BFE_U32, value, Bits.of(width << SCALAR_FIELD_WIDTH_SHIFT | offset));
    }

    /** Two 16-bit values in one dword. */
    Operand pack(Operand low, Operand high) {
        return or(field(low, 0, Short.SIZE, false), shift(Opcode.SHL, high, Bits.of(Short.SIZE)));
    }

    /** The sum or difference of two 64-bit values, each given as its two dwords. */
    Operand[] addWide(Operand[] left, Operand[] right, boolean subtracts) {
        if (right[0].equals(Bits.ZERO)) {
            return new Operand[] {left[0], subtracts ? subtract(left[1], right[1]) : add(left[1], right[1])};
        }
        boolean isScalar = areScalar(left[0], right[0]) && areScalar(left[1], right[1]);
        if (!isScalar && !subtracts && V_LSHL_ADD_U64.existsOn(target)) {
            return Values.split(builder.compute(V_LSHL_ADD_U64, values.join(left), Bits.ZERO, values.join(right)), 2);
        }
        Registers sum = builder.newRegisters(isScalar ? Bank.SGPR : Bank.VGPR, 2);
        if (isScalar) {
            builder.emit(subtracts ? S_SUB_U32 : S_ADD_U32, sum.dword(0), left[0], right[0]);
            builder.emit(subtracts ? S_SUBB_U32 : S_ADDC_U32, sum.dword(1), left[1], right[1]);
        } else {
            Registers carry = builder.newMask();
            builder.emit(subtracts ? V_SUB_CO_U32 : V_ADD_CO_U32, sum.dword(0), carry, left[0], right[0]);
            builder.emit(
                    subtracts ? V_SUB_CO_CI_U32 : V_ADD_CO_CI_U32,
                    sum.dword(1),
                    builder.newMask(),
                    left[1],
                    right[1],
                    carry);
        }
        return Values.split(sum, 2);
    }

    /** A 64-bit address and a constant. */
    Operand[] addWide(Operand[] address, long offset) {
        return addWide(address, Values.split(new Bits(offset), 2), false);
    }
}
