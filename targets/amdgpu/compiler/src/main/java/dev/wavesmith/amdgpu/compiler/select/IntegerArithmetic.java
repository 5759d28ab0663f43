package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ABS_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BCNT1_I32_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL1_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL2_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL3_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHL4_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SUB_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD3_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_CO_CI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_CO_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHL_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_I32_I24;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_U32_U24;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_U64_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_I32_I24;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_U32_U24;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_CO_CI_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_CO_U32;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects 32-bit sums, products, minima and maxima, fusing two operations where the vector unit has one for both. */
final class IntegerArithmetic extends Selector {
    private static final int SHORT_MULTIPLY_BITS = 24;
    private static final int WIDEST_SCALAR_SHIFT_ADD = 4;
    private static final List<GpuOpcode> SCALAR_SHIFT_ADDS =
            List.of(S_LSHL1_ADD_U32, S_LSHL2_ADD_U32, S_LSHL3_ADD_U32, S_LSHL4_ADD_U32);

    private final Dwords dwords;

    IntegerArithmetic(Selection selection) {
        super(selection);
        dwords = selection.dwords();
    }

    Operand add(Value left, Value right) {
        // The first LDS variable lies at address 0.
        if (values.low(left).equals(Bits.ZERO)) {
            return values.low(right);
        }
        if (left instanceof Instruction address
                && address.is(Opcode.GETELEMENTPTR)
                && address.operand(0) instanceof Constant base
                && values.low(base).equals(Bits.ZERO)
                && address.hasOneUse()) {
            return add(address.operand(1), right);
        }
        Operand fused =
                values.isScalar(left) && values.isScalar(right) ? scalarAdd(left, right) : fusedAdd(left, right);
        return fused != null ? fused : dwords.add(values.low(left), values.low(right));
    }

    /** Lowering counts the bits of a wide value by its halves, but the scalar unit counts a lane mask at once. */
    private @Nullable Operand countOfPair(Value left, Value right) {
        Instruction first = foldable(left, Intrinsic.CTPOP);
        Instruction second = foldable(right, Intrinsic.CTPOP);
        if (first == null || second == null) {
            return null;
        }
        Operand one = values.low(first.operand(0));
        Operand other = values.low(second.operand(0));
        Operand[] pair = values.follows(one, other) ? new Operand[] {other, one} : new Operand[] {one, other};
        return values.follows(pair[1], pair[0]) ? builder.compute(S_BCNT1_I32_B64, values.join(pair)) : null;
    }

    private @Nullable Operand scalarAdd(Value left, Value right) {
        if (countOfPair(left, right) instanceof Operand count) {
            return count;
        }
        Instruction widened = foldable(right, Opcode.ZEXT);
        if (widened == null || widened.operand(0).type() != Type.I1) {
            return scalarShiftAdd(left, right);
        }
        Operand addend = values.low(left);
        selection.comparisons().setScc(widened.operand(0));
        return builder.compute(S_ADDC_U32, addend, Bits.ZERO);
    }

    private @Nullable Operand scalarShiftAdd(Value left, Value right) {
        Instruction shift = foldable(left, Opcode.SHL);
        Instruction either = shift != null ? shift : foldable(right, Opcode.SHL);
        if (either == null
                || !S_LSHL1_ADD_U32.existsOn(target)
                || !(either.operand(1) instanceof ConstantInt amount)
                || amount.signedValue() < 1
                || amount.signedValue() > WIDEST_SCALAR_SHIFT_ADD) {
            return null;
        }
        GpuOpcode opcode = SCALAR_SHIFT_ADDS.get((int) amount.signedValue() - 1);
        return compute(opcode, either.operand(0), shift != null ? right : left);
    }

    private @Nullable Operand fusedAdd(Value left, Value right) {
        Operand fused = addInto(left, right, true);
        return fused != null ? fused : addInto(right, left, false);
    }

    /** Adds {@code addend} as part of the instruction that computes {@code term}. */
    private @Nullable Operand addInto(Value term, Value addend, boolean termIsLeft) {
        Instruction sum = foldable(term, Opcode.ADD);
        if (sum != null) {
            return termIsLeft
                    ? addThree(sum.operand(0), sum.operand(1), addend)
                    : addThree(addend, sum.operand(0), sum.operand(1));
        }
        if (values.isScalar(term)) {
            Instruction shift = foldable(term, Opcode.SHL);
            return shift == null || foldable(addend, Opcode.MUL) != null
                    ? null
                    : ternary(V_LSHL_ADD_U32, shift.operand(0), shift.operand(1), addend);
        }
        Instruction product = foldable(term, Opcode.MUL);
        GpuOpcode multiplyAdd = product == null ? null : shortMultiply(product, V_MAD_U32_U24, V_MAD_I32_I24);
        if (product != null && multiplyAdd != null) {
            return ternary(multiplyAdd, shortFactor(product.operand(0)), shortFactor(product.operand(1)), addend);
        }
        if (product != null && target.has(Feature.THREE_OPERAND_INTEGER) && !values.isScalar(addend)) {
            Operand wideAddend = values.join(values.low(addend), OFF);
            return builder.compute(
                            V_MAD_U64_U32, values.low(product.operand(0)), values.low(product.operand(1)), wideAddend)
                    .dword(0);
        }
        Instruction shift = foldable(term, Opcode.SHL);
        if (shift != null) {
            return ternary(V_LSHL_ADD_U32, shift.operand(0), shift.operand(1), addend);
        }
        Instruction widened = foldable(term, Opcode.ZEXT);
        if (widened != null && widened.operand(0).type() == Type.I1) {
            return builder.compute(V_ADD_CO_CI_U32, Bits.ZERO, values.low(addend), values.get(widened.operand(0)));
        }
        return null;
    }

    private @Nullable Operand addThree(Value first, Value second, Value third) {
        Operand fused = ternary(V_ADD3_U32, first, second, third);
        if (fused != null) {
            return fused;
        }
        // Two uniform terms are added on the scalar unit, whichever way the sum was bracketed.
        List<Value> terms = new ArrayList<>(List.of(first, second, third));
        for (int index = 0; index < terms.size(); index++) {
            if (!values.isScalar(terms.get(index))) {
                Value varying = terms.remove(index);
                return values.isScalar(terms.get(0)) && values.isScalar(terms.get(1))
                        ? dwords.add(
                                dwords.add(values.low(terms.get(0)), values.low(terms.get(1))), values.low(varying))
                        : null;
            }
        }
        return null;
    }

    /** A three-source instruction, or null if the target lacks it or its sources would need copies in VGPRs. */
    @Nullable
    Operand ternary(GpuOpcode opcode, Value first, Value second, Value third) {
        if (!opcode.existsOn(target)) {
            return null;
        }
        Operand[] sources = {values.low(first), values.low(second), values.low(third)};
        int busReads = 0;
        int literals = 0;
        for (Operand source : sources) {
            boolean isLiteral =
                    source instanceof Bits bits && !InlineConstants.isInline(bits.value(), ValueType.B32, target);
            literals += isLiteral ? 1 : 0;
            busReads += isLiteral || (source instanceof Registers registers && !registers.isVector()) ? 1 : 0;
        }
        boolean fits = busReads <= target.capacities().constantBusLimit() && literals <= 1;
        return fits ? builder.compute(opcode, sources) : null;
    }

    Operand subtract(Value left, Value right) {
        Instruction widened = foldable(right, Opcode.ZEXT);
        if (widened != null && widened.operand(0).type() == Type.I1 && !values.isScalar(right)) {
            return builder.compute(V_SUB_CO_CI_U32, values.low(left), Bits.ZERO, values.get(widened.operand(0)));
        }
        return dwords.subtract(values.low(left), values.low(right));
    }

    Operand multiply(Instruction product) {
        GpuOpcode cheap = hasScalarOperands(product) ? null : shortMultiply(product, V_MUL_U32_U24, V_MUL_I32_I24);
        return cheap != null
                ? compute(cheap, shortFactor(product.operand(0)), shortFactor(product.operand(1)))
                : dwords.multiply(values.low(product.operand(0)), values.low(product.operand(1)));
    }

    /** A factor without an extension from 24 bits, which the short multiplications make themselves. */
    private static Value shortFactor(Value factor) {
        int unusedBits = Integer.SIZE - SHORT_MULTIPLY_BITS;
        if (!(factor instanceof Instruction extension)) {
            return factor;
        }
        if (Patterns.shiftAmount(factor, Opcode.ASHR) == unusedBits
                && Patterns.shiftAmount(extension.operand(0), Opcode.SHL) == unusedBits) {
            return ((Instruction) extension.operand(0)).operand(0);
        }
        boolean isMask = extension.is(Opcode.AND)
                && extension.operand(1) instanceof ConstantInt mask
                && mask.unsignedValue() == -1 >>> unusedBits;
        return isMask ? extension.operand(0) : factor;
    }

    /** The full-rate opcode that serves if both factors fit 24 bits, or null. */
    private @Nullable GpuOpcode shortMultiply(Instruction product, GpuOpcode unsigned, GpuOpcode signed) {
        Value left = product.operand(0);
        Value right = product.operand(1);
        if (selection.fitsUnsigned(right, SHORT_MULTIPLY_BITS) && selection.fitsUnsigned(left, SHORT_MULTIPLY_BITS)) {
            return unsigned;
        }
        return selection.fitsSigned(right, SHORT_MULTIPLY_BITS) && selection.fitsSigned(left, SHORT_MULTIPLY_BITS)
                ? signed
                : null;
    }

    Operand absolute(Value value) {
        Operand operand = values.low(value);
        return values.isScalar(value)
                ? builder.compute(S_ABS_I32, operand)
                : builder.compute(V_MAX_I32, operand, dwords.subtract(Bits.ZERO, operand));
    }

    Operand extremum(Instruction call) {
        Extremum kind = Extremum.of(call.intrinsic());
        if (hasScalarOperands(call)) {
            return compute(requireNonNull(kind.scalar()), call.operand(0), call.operand(1));
        }
        for (int side = 0; side < 2; side++) {
            Instruction inner = foldable(call.operand(side), Opcode.CALL);
            GpuOpcode opcode = inner == null || values.isScalar(inner)
                    ? null
                    : kind.fusedWith(inner, call.operand(1 - side), target);
            Operand fused = inner == null || opcode == null
                    ? null
                    : ternary(opcode, inner.operand(0), inner.operand(1), call.operand(1 - side));
            if (fused != null) {
                return fused;
            }
        }
        return compute(kind.vector(), call.operand(0), call.operand(1));
    }

    /** A sum or difference that stops at the ends of its range. The scalar unit has no such instruction. */
    Operand saturating(Instruction call) {
        Operand left = values.low(call.operand(0));
        Operand right = values.low(call.operand(1));
        if (hasScalarOperands(call) && call.is(Intrinsic.USUB_SAT)) {
            return dwords.subtract(builder.compute(GpuOpcode.S_MAX_U32, left, right), right);
        }
        GpuOpcode opcode = switch (call.intrinsic()) {
            case SADD_SAT -> GpuOpcode.V_ADD_NC_I32;
            case SSUB_SAT -> GpuOpcode.V_SUB_NC_I32;
            case UADD_SAT -> GpuOpcode.V_ADD_NC_U32;
            default -> GpuOpcode.V_SUB_NC_U32;
        };
        return builder.add(builder.prepare(opcode, left, right).set(Field.CLAMP, 1))
                .operand(0);
    }

    /** {@code uadd.with.overflow} or {@code usub.with.overflow}. */
    void selectWithCarry(Instruction call, boolean subtracts) {
        Operand left = values.low(call.operand(0));
        Operand right = values.low(call.operand(1));
        if (hasScalarOperands(call)) {
            Registers sum = builder.compute(subtracts ? S_SUB_U32 : S_ADD_U32, left, right);
            values.defineParts(call, sum, builder.compute(selection.masks().select(), Bits.ALL_ONES, Bits.ZERO));
        } else {
            MachineInstruction sum = builder.add(builder.prepare(subtracts ? V_SUB_CO_U32 : V_ADD_CO_U32, left, right));
            values.defineParts(call, sum.registers(0), sum.registers(1));
        }
    }
}
