package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_AND_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ASHR_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_OR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_XOR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD3_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ASHRREV_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHLREV_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHL_ADD_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHRREV_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_I64_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_U64_U32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Selects 64-bit integer operations, most of them as two halves. */
final class WideSelection extends Selector {
    private static final int SHIFT_MASK = Long.SIZE - 1;
    private static final int LONGEST_FOLDED_SHIFT = 4;

    private final Dwords dwords;
    private final BitOperations bits;

    WideSelection(Selection selection, BitOperations bits) {
        super(selection);
        this.dwords = selection.dwords();
        this.bits = bits;
    }

    void select(Instruction instruction) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        values.defineParts(
                instruction,
                switch (instruction.opcode()) {
                    case ADD, GETELEMENTPTR -> add(left, right);
                    case SUB -> dwords.addWide(halves(left), halves(right), true);
                    case MUL -> multiply(instruction);
                    case AND, OR, XOR -> logic(instruction);
                    case SHL, LSHR, ASHR -> shift(instruction);
                    default -> throw selection.cannotSelect(instruction);
                });
    }

    private Operand[] halves(Value value) {
        return new Operand[] {values.low(value), values.high(value)};
    }

    Operand[] add(Value left, Value right) {
        Operand[] fused = multiplyAdd(foldable(right, Opcode.MUL), left);
        Operand[] either = fused != null ? fused : multiplyAdd(foldable(left, Opcode.MUL), right);
        if (either == null && V_LSHL_ADD_U64.existsOn(target)) {
            either = shiftAdd(right, left);
            either = either != null ? either : shiftAdd(left, right);
        }
        return either != null ? either : dwords.addWide(halves(left), halves(right), false);
    }

    /** The shift is free here, so it is folded even if it has other users. */
    private Operand @Nullable [] shiftAdd(Value shifted, Value addend) {
        if (!(shifted instanceof Instruction shift
                && shift.is(Opcode.SHL)
                && shift.block() == selection.block()
                && shift.operand(1) instanceof ConstantInt amount
                && Long.compareUnsigned(amount.unsignedValue(), LONGEST_FOLDED_SHIFT) <= 0
                && !values.isScalar(shift))) {
            return null;
        }
        Bits distance = Bits.of((int) amount.unsignedValue());
        return new Operand[] {
            builder.compute(V_LSHL_ADD_U64, values.get(shift.operand(0)), distance, values.get(addend))
        };
    }

    private Operand @Nullable [] multiplyAdd(@Nullable Instruction product, Value addend) {
        if (product == null || hasScalarOperands(product) || !V_MAD_U64_U32.existsOn(target)) {
            return null;
        }
        return multiplyVectors(product, values.get(addend));
    }

    private Operand[] multiply(Instruction product) {
        Value left = product.operand(0);
        Value right = product.operand(1);
        if (!hasScalarOperands(product) && !isOnlyShiftedDown(product) && V_MAD_U64_U32.existsOn(target)) {
            return multiplyVectors(product, Bits.ZERO);
        }
        boolean signed = multipliesSignedDwords(product);
        Operand high = dwords.multiplyHigh(values.low(left), values.low(right), signed);
        Operand low = dwords.multiply(values.low(left), values.low(right));
        return new Operand[] {low, signed ? high : addCrossTerms(high, left, right)};
    }

    private static boolean isOnlyShiftedDown(Instruction product) {
        return product.hasOneUse()
                && (product.user(0).is(Opcode.LSHR) || product.user(0).is(Opcode.ASHR))
                && product.user(0).operand(1) instanceof ConstantInt amount
                && amount.unsignedValue() >= Integer.SIZE;
    }

    private Operand[] multiplyVectors(Instruction product, Operand addend) {
        Value left = product.operand(0);
        Value right = product.operand(1);
        boolean signed = multipliesSignedDwords(product);
        Registers wide =
                builder.compute(signed ? V_MAD_I64_I32 : V_MAD_U64_U32, values.low(left), values.low(right), addend);
        return new Operand[] {wide.dword(0), signed ? wide.dword(1) : addCrossTerms(wide.dword(1), left, right)};
    }

    private boolean multipliesSignedDwords(Instruction product) {
        return selection.fitsSigned(product.operand(1), Integer.SIZE)
                && selection.fitsSigned(product.operand(0), Integer.SIZE);
    }

    private Operand addCrossTerms(Operand high, Value left, Value right) {
        Operand first = dwords.multiply(values.low(left), highOrZero(right));
        Operand second = dwords.multiply(highOrZero(left), values.low(right));
        if (OperandRules.isVgpr(first) && OperandRules.isVgpr(second) && V_ADD3_U32.existsOn(target)) {
            return builder.compute(V_ADD3_U32, high, first, second);
        }
        return dwords.add(dwords.add(high, first), second);
    }

    private Operand highOrZero(Value value) {
        return selection.fitsUnsigned(value, Integer.SIZE) ? Bits.ZERO : values.high(value);
    }

    private Operand[] logic(Instruction logic) {
        Operand[] left = halves(logic.operand(0));
        Operand[] right = halves(logic.operand(1));
        if (hasScalarOperands(logic) && isAllRegisters(left) && isAllRegisters(right)) {
            GpuOpcode opcode = logic.is(Opcode.AND) ? S_AND_B64 : logic.is(Opcode.OR) ? S_OR_B64 : S_XOR_B64;
            return new Operand[] {builder.compute(opcode, values.join(left), values.join(right))};
        }
        Operand[] result = new Operand[2];
        for (int half = 1; half >= 0; half--) {
            result[half] = switch (logic.opcode()) {
                case AND -> dwords.and(left[half], right[half]);
                case OR -> dwords.or(left[half], right[half]);
                default -> dwords.xor(left[half], right[half]);
            };
        }
        return result;
    }

    private static boolean isAllRegisters(Operand[] halves) {
        return halves[0] instanceof Registers && halves[1] instanceof Registers;
    }

    private Operand[] shift(Instruction shift) {
        Opcode kind = shift.opcode();
        Value value = shift.operand(0);
        Operand amount = bits.amount(shift.operand(1), SHIFT_MASK);
        if (amount instanceof Bits constant && constant.value() >= Integer.SIZE) {
            Bits rest = Bits.of((int) constant.value() - Integer.SIZE);
            if (kind == Opcode.SHL) {
                return new Operand[] {Bits.ZERO, dwords.shift(kind, values.low(value), rest)};
            }
            Operand high = values.high(value);
            return new Operand[] {dwords.shift(kind, high, rest), kind == Opcode.LSHR ? Bits.ZERO : dwords.sign(high)};
        }
        if (kind == Opcode.SHL && amount instanceof Bits && selection.fitsUnsigned(shift, Integer.SIZE)) {
            return new Operand[] {dwords.shift(kind, values.low(value), amount), Bits.ZERO};
        }
        Operand whole = values.get(value);
        return new Operand[] {
            Dwords.areScalar(whole, amount)
                    ? builder.compute(Dwords.byShift(kind, S_LSHL_B64, S_LSHR_B64, S_ASHR_I64), whole, amount)
                    : builder.compute(Dwords.byShift(kind, V_LSHLREV_B64, V_LSHRREV_B64, V_ASHRREV_I64), amount, whole)
        };
    }
}
