package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_AND_NOT1_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BCNT1_I32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CLZ_I32_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CTZ_I32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MIN_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_LSHL_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ALIGNBIT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_AND_OR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BCNT_U32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFI_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CLZ_I32_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CTZ_I32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHL_OR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_OR3_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERM_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_XOR3_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Selects 32-bit logic, shifts, bit fields and bit counts. */
final class BitOperations extends Selector {
    private static final int SHIFT_MASK = Integer.SIZE - 1;
    private static final int REVERSED_BYTES = 0x00010203;
    private static final int EVEN_BYTES = 0x00ff00ff;

    private final Dwords dwords;
    private final IntegerArithmetic arithmetic;

    BitOperations(Selection selection, IntegerArithmetic arithmetic) {
        super(selection);
        this.dwords = selection.dwords();
        this.arithmetic = arithmetic;
    }

    Operand and(Value left, Value right) {
        Instruction shift = foldable(left, Opcode.LSHR);
        if (shift != null
                && shift.operand(1) instanceof ConstantInt offset
                && right instanceof ConstantInt mask
                && Long.bitCount(mask.unsignedValue() + 1) == 1
                && !mask.isZero()
                && Long.bitCount(mask.unsignedValue()) + (offset.unsignedValue() & SHIFT_MASK) < Integer.SIZE) {
            int first = (int) offset.unsignedValue() & SHIFT_MASK;
            return dwords.field(values.low(shift.operand(0)), first, Long.bitCount(mask.unsignedValue()), false);
        }
        Operand cleared = andNot(left, right);
        Operand either = cleared != null ? cleared : andNot(right, left);
        return either != null ? either : dwords.and(values.low(left), values.low(right));
    }

    private @Nullable Operand andNot(Value kept, Value negation) {
        Value cleared = foldable(negation, Opcode.XOR) == null ? null : Patterns.complemented(negation);
        if (cleared == null || kept instanceof Constant) {
            return null;
        }
        if (values.isScalar(cleared)) {
            return values.isScalar(kept) ? compute(S_AND_NOT1_B32, kept, cleared) : null;
        }
        return builder.compute(V_BFI_B32, values.low(cleared), Bits.ZERO, values.low(kept));
    }

    Operand or(Value left, Value right) {
        Operand fused = orInto(left, right);
        Operand either = fused != null ? fused : orInto(right, left);
        either = either != null ? either : orIntoScalarShift(left, right);
        either = either != null ? either : orIntoScalarShift(right, left);
        return either != null ? either : dwords.or(values.low(left), values.low(right));
    }

    /** The vector unit can do the scalar unit's shift on the way, as when a group's first index meets a lane's. */
    private @Nullable Operand orIntoScalarShift(Value term, Value other) {
        Instruction shift = values.isScalar(other) ? null : foldable(term, Opcode.SHL);
        return shift == null ? null : arithmetic.ternary(V_LSHL_OR_B32, shift.operand(0), shift.operand(1), other);
    }

    private @Nullable Operand orInto(Value term, Value other) {
        if (!(term instanceof Instruction inner) || foldable(term, inner.opcode()) == null || values.isScalar(term)) {
            return null;
        }
        GpuOpcode opcode = switch (inner.opcode()) {
            case SHL -> V_LSHL_OR_B32;
            case AND -> V_AND_OR_B32;
            case OR -> V_OR3_B32;
            default -> null;
        };
        return opcode == null ? null : arithmetic.ternary(opcode, inner.operand(0), inner.operand(1), other);
    }

    Operand xor(Value left, Value right) {
        Instruction inner = values.isScalar(left) ? null : foldable(left, Opcode.XOR);
        Operand fused =
                inner == null ? null : arithmetic.ternary(V_XOR3_B32, inner.operand(0), inner.operand(1), right);
        return fused != null ? fused : dwords.xor(values.low(left), values.low(right));
    }

    Operand shift(Instruction shift) {
        Value value = shift.operand(0);
        Value amount = shift.operand(1);
        Instruction raised = shift.is(Opcode.SHL) ? null : foldable(value, Opcode.SHL);
        if (raised != null
                && raised.operand(1) instanceof ConstantInt up
                && amount instanceof ConstantInt down
                && up.unsignedValue() > 0
                && up.unsignedValue() <= down.unsignedValue()
                && down.unsignedValue() < Integer.SIZE) {
            int offset = (int) (down.unsignedValue() - up.unsignedValue());
            int width = Integer.SIZE - (int) down.unsignedValue();
            return field(raised.operand(0), offset, width, shift.is(Opcode.ASHR));
        }
        Instruction sum = shift.is(Opcode.SHL) && !values.isScalar(value) ? foldable(value, Opcode.ADD) : null;
        Operand fused = sum == null ? null : arithmetic.ternary(V_ADD_LSHL_U32, sum.operand(0), sum.operand(1), amount);
        return fused != null ? fused : dwords.shift(shift.opcode(), values.low(value), amount(amount, SHIFT_MASK));
    }

    /** A field of a value that was shifted down is a higher field of the original. */
    private Operand field(Value value, int offset, int width, boolean signed) {
        int lowered = Patterns.shiftAmount(value, Opcode.LSHR);
        return lowered > 0
                        && lowered + offset + width <= Integer.SIZE
                        && value instanceof Instruction shift
                        && shift.block() == selection.block()
                ? dwords.field(values.low(shift.operand(0)), lowered + offset, width, signed)
                : dwords.field(values.low(value), offset, width, signed);
    }

    /** A shift amount, without a mask that the hardware applies anyway. */
    Operand amount(Value amount, int hardwareMask) {
        Value unmasked = amount instanceof Instruction and
                        && and.is(Opcode.AND)
                        && and.operand(1) instanceof ConstantInt mask
                        && (mask.unsignedValue() & hardwareMask) == hardwareMask
                ? and.operand(0)
                : amount;
        Operand low = values.low(unmasked);
        return low instanceof Bits constant ? Bits.of((int) constant.value() & hardwareMask) : low;
    }

    Operand funnelShiftRight(Instruction call) {
        Operand high = values.low(call.operand(0));
        Operand low = values.low(call.operand(1));
        return builder.compute(V_ALIGNBIT_B32, high, low, amount(call.operand(2), SHIFT_MASK));
    }

    Operand populationCount(Value value) {
        return values.isScalar(value)
                ? compute(S_BCNT1_I32_B32, value)
                : builder.compute(V_BCNT_U32_B32, values.low(value), Bits.ZERO);
    }

    /** {@code ctlz} or {@code cttz}. The hardware gives -1 for zero. */
    Operand countZeros(Instruction call) {
        Operand value = values.low(call.operand(0));
        Operand count = call.is(Intrinsic.CTLZ)
                ? dwords.unary(S_CLZ_I32_U32, V_CLZ_I32_U32, value)
                : dwords.unary(S_CTZ_I32_B32, V_CTZ_I32_B32, value);
        return immediate(call, 1) != 0 ? count : dwords.binary(S_MIN_U32, V_MIN_U32, count, Bits.of(Integer.SIZE));
    }

    Operand swapBytes(Value value) {
        Operand bytes = values.low(value);
        if (V_PERM_B32.existsOn(target)) {
            return builder.compute(V_PERM_B32, Bits.ZERO, bytes, Bits.of(REVERSED_BYTES));
        }
        Registers odd = builder.compute(V_ALIGNBIT_B32, bytes, bytes, Bits.of(Byte.SIZE));
        Registers even = builder.compute(V_ALIGNBIT_B32, bytes, bytes, Bits.of(Integer.SIZE - Byte.SIZE));
        return builder.compute(V_BFI_B32, Bits.of(EVEN_BYTES), even, odd);
    }

    Operand reverse(Value value) {
        return dwords.unary(S_BREV_B32, V_BFREV_B32, values.low(value));
    }

    Operand byTruthTable(Instruction call, GpuOpcode opcode) {
        MachineInstruction operation = prepare(opcode, call.operand(0), call.operand(1), call.operand(2));
        Fields table = Fields.NONE.withTruthTable(immediate(call, 3) & 0xff);
        operation
                .set(Field.TRUTH_TABLE_LOW, table.get(Field.TRUTH_TABLE_LOW))
                .set(Field.TRUTH_TABLE_HIGH, table.get(Field.TRUTH_TABLE_HIGH));
        if (values.dwordCount(call.type()) != 1) {
            throw selection.cannotSelect(call);
        }
        return builder.add(operation).operand(0);
    }
}
