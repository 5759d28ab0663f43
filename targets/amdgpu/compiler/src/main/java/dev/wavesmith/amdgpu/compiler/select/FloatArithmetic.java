package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_DENORM_MODE;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_GETREG_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETREG_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETREG_IMM32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ADD_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFI_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_FIXUP_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_FIXUP_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_FMAS_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_FMAS_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_SCALE_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_DIV_SCALE_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAX_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MED3_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MED3_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MIN_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MUL_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_RCP_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_RCP_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_F32;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Selects arithmetic on halves, floats and doubles. */
final class FloatArithmetic extends Selector {
    private static final Bits FLOAT_DENORMAL_FIELD = Bits.of(HardwareField.SINGLE_DENORMALS.operand());

    private static final int KEEP_DENORMALS = 3;
    private static final int WIDE_DENORMAL_SHIFT = 2;
    private static final int HALF_ONE = 0x3c00;
    private static final int MOST_SUMS_OF_A_PRODUCT = 8;

    FloatArithmetic(Selection selection) {
        super(selection);
    }

    private static GpuOpcode byType(Value value, GpuOpcode half, GpuOpcode single, GpuOpcode wide) {
        return ComparisonOpcodes.byWidth(value.type().bits(), half, single, wide);
    }

    /** {@code fadd} or {@code fsub}. */
    Operand add(Instruction sum) {
        boolean subtracts = sum.is(Opcode.FSUB);
        // v_mad_f32 rounds its product, so it needs no leave to stand for the two operations.
        boolean isExact = sum.type() == Type.FLOAT && canUseMad();
        for (int side = 0; side < 2 && (isExact || (sum.has(Flags.CONTRACT) && hasFastFusion(sum))); side++) {
            boolean isNegated = sum.operand(side).is(Opcode.FNEG);
            Value term = isNegated ? ((Instruction) sum.operand(side)).operand(0) : sum.operand(side);
            Instruction product = isExact ? onlyAdded(term) : isNegated ? null : foldable(term, Opcode.FMUL);
            if (product != null && (isExact || product.has(Flags.CONTRACT))) {
                Source factor = source(product.operand(0));
                Source addend = source(sum.operand(1 - side));
                return multiplyAdd(
                        sum,
                        isNegated != (subtracts && side == 1) ? factor.negated() : factor,
                        source(product.operand(1)),
                        subtracts && side == 0 ? addend.negated() : addend);
            }
        }
        Source left = source(sum.operand(0));
        Source right = source(sum.operand(1));
        return add(sum, left, subtracts ? right.negated() : right);
    }

    /** The value, if it is a product that nothing but sums of this block read. Each can then multiply for itself. */
    private @Nullable Instruction onlyAdded(Value value) {
        return value instanceof Instruction product && product.is(Opcode.FMUL) && isOnlyAdded(product) ? product : null;
    }

    private boolean isOnlyAdded(Instruction term) {
        if (term.block() != selection.block() || term.useCount() > MOST_SUMS_OF_A_PRODUCT) {
            return false;
        }
        for (Instruction user : term.users()) {
            boolean adds = user.is(Opcode.FADD) || user.is(Opcode.FSUB);
            if (adds ? user.block() != term.block() : !user.is(Opcode.FNEG) || !isOnlyAdded(user)) {
                return false;
            }
        }
        return true;
    }

    /** A negated term makes a subtraction, which needs no modifier and so has a short form. */
    private Operand add(Value sum, Source left, Source right) {
        if (sum.type() == Type.DOUBLE || left.isNegated() == right.isNegated()) {
            return compute(byType(sum, V_ADD_F16, V_ADD_F32, V_ADD_F64), left, right);
        }
        GpuOpcode subtract = sum.type() == Type.HALF ? V_SUB_F16 : V_SUB_F32;
        return left.isNegated() ? compute(subtract, right, left.negated()) : compute(subtract, left, right.negated());
    }

    Operand multiply(Instruction product) {
        return compute(byType(product, V_MUL_F16, V_MUL_F32, V_MUL_F64), product.operand(0), product.operand(1));
    }

    /** {@code fmuladd}: whichever of the fused and the unfused form is faster. */
    Operand multiplyAdd(Instruction call) {
        Source left = source(call.operand(0));
        Source right = source(call.operand(1));
        Source addend = source(call.operand(2));
        if (hasFastFusion(call)) {
            return multiplyAdd(call, left, right, addend);
        }
        return add(call, Source.of(compute(V_MUL_F32, left, right)), addend);
    }

    private boolean hasFastFusion(Value result) {
        return result.type() != Type.FLOAT || target.has(Feature.FAST_FMA_F32) || canUseMad();
    }

    private boolean canUseMad() {
        return target.has(Feature.MAD_MAC_F32)
                && selection.floatMode().singleDenormals().flushes();
    }

    private Operand multiplyAdd(Value result, Source left, Source right, Source addend) {
        GpuOpcode single = canUseMad() ? V_MAD_F32 : V_FMA_F32;
        return compute(byType(result, V_FMA_F16, single, V_FMA_F64), left, right, addend);
    }

    /** {@code fneg}, {@code fabs} or {@code copysign}, as operations on the sign bit. */
    Operand[] changeSign(Instruction instruction) {
        Dwords dwords = selection.dwords();
        Value value = instruction.operand(0);
        int top = isWide(value) ? 1 : 0;
        int sign = 1 << (value.type().bits() - 1) % Integer.SIZE;
        Operand[] result = values.dwords(value).clone();
        Operand word = top == 0 ? values.low(value) : values.high(value);
        if (instruction.is(Opcode.FNEG)) {
            result[top] = dwords.xor(word, Bits.of(sign));
        } else if (instruction.is(Intrinsic.FABS)) {
            result[top] = dwords.and(word, Bits.of(sign - 1));
        } else {
            Value signSource = instruction.operand(1);
            Operand signWord = top == 0 ? values.low(signSource) : values.high(signSource);
            result[top] = builder.compute(V_BFI_B32, Bits.of(sign - 1), word, signWord);
        }
        return result;
    }

    /** {@code minnum} or {@code maxnum}. */
    Operand extremum(Instruction call) {
        if (call.type() != Type.FLOAT) {
            GpuOpcode opcode = call.is(Intrinsic.MINNUM)
                    ? byType(call, V_MIN_F16, V_MIN_F32, V_MIN_F64)
                    : byType(call, V_MAX_F16, V_MAX_F32, V_MAX_F64);
            return compute(opcode, call.operand(0), call.operand(1));
        }
        Extremum kind = Extremum.of(call.intrinsic());
        for (int side = 0; side < 2; side++) {
            Instruction inner = foldable(call.operand(side), Opcode.CALL);
            Value other = call.operand(1 - side);
            GpuOpcode fused = inner == null ? null : kind.fusedWith(inner, other, target);
            if (inner != null && fused != null) {
                boolean isClamp = inner.is(kind.opposite()) && kind.clamps(inner.operand(1), other);
                Operand saturated = isClamp ? saturate(inner.operand(0), inner.operand(1), other) : null;
                return saturated != null ? saturated : compute(fused, inner.operand(0), inner.operand(1), other);
            }
        }
        return compute(kind.vector(), call.operand(0), call.operand(1));
    }

    /** {@code minimum} or {@code maximum}. gfx950 has only the form of three floats. */
    Operand extremumOrNan(Instruction call) {
        boolean isLeast = call.is(Intrinsic.MINIMUM);
        GpuOpcode ofThree = isLeast ? GpuOpcode.V_MINIMUM3_F32 : GpuOpcode.V_MAXIMUM3_F32;
        for (int side = 0; side < 2 && call.type() == Type.FLOAT; side++) {
            if (foldable(call.operand(side), Opcode.CALL) instanceof Instruction inner && inner.is(call.intrinsic())) {
                return compute(ofThree, inner.operand(0), inner.operand(1), call.operand(1 - side));
            }
        }
        GpuOpcode ofTwo = isLeast
                ? byType(call, GpuOpcode.V_MINIMUM_F16, GpuOpcode.V_MINIMUM_F32, GpuOpcode.V_MINIMUM_F64)
                : byType(call, GpuOpcode.V_MAXIMUM_F16, GpuOpcode.V_MAXIMUM_F32, GpuOpcode.V_MAXIMUM_F64);
        return ofTwo.existsOn(target)
                ? compute(ofTwo, call.operand(0), call.operand(1))
                : compute(ofThree, call.operand(0), call.operand(1), call.operand(1));
    }

    Operand median(Instruction call) {
        Operand saturated = call.operand(0) instanceof ConstantFloat
                ? saturate(call.operand(2), call.operand(0), call.operand(1))
                : saturate(call.operand(0), call.operand(1), call.operand(2));
        GpuOpcode opcode = call.type() == Type.HALF ? V_MED3_F16 : V_MED3_F32;
        return saturated != null ? saturated : compute(opcode, call.operand(0), call.operand(1), call.operand(2));
    }

    /** Clamps to [0, 1] by a modifier of the instruction that has just computed the value, if it can. */
    private @Nullable Operand saturate(Value value, Value low, Value high) {
        if (!(low instanceof ConstantFloat zero && zero.bits() == 0)
                || !(high instanceof ConstantFloat one && one.value() == 1)
                || !(value instanceof Instruction instruction && instruction.hasOneUse())
                || !selection.floatMode().dx10Clamp()) {
            return null;
        }
        MachineInstruction producer = selection.lastInstructionOf(instruction);
        if (producer == null
                || !producer.is(Flag.CLAMP)
                || producer.chosenEncoding() != null
                || !producer.opcode().operand(0).type().isFloat()
                || !producer.operand(0).equals(values.low(value))) {
            return null;
        }
        return producer.set(Field.CLAMP, 1).operand(0);
    }

    Operand canonicalize(Value value) {
        if (target.has(Feature.MIN_MAX_FLUSH_DENORMALS)) {
            return compute(byType(value, V_MAX_F16, V_MAX_F32, V_MAX_F64), value, value);
        }
        return compute(byType(value, V_MUL_F16, V_MUL_F32, V_MUL_F64), one(value), source(value));
    }

    private static Source one(Value value) {
        if (value.type() == Type.DOUBLE) {
            return Source.of(new Bits(Double.doubleToRawLongBits(1)));
        }
        return Source.of(value.type() == Type.HALF ? Bits.of(HALF_ONE) : Bits.of(1f));
    }

    /** The correctly rounded quotient: scale, refine a reciprocal and then the quotient by Newton's method, unscale. */
    Operand divide(Instruction division) {
        boolean isSingle = division.type() == Type.FLOAT;
        GpuOpcode fma = isSingle ? V_FMA_F32 : V_FMA_F64;
        Value numerator = division.operand(0);
        Value denominator = division.operand(1);
        Source scaledDenominator =
                Source.of(scale(numerator, denominator, false).registers(0));
        MachineInstruction scaling = scale(numerator, denominator, true);
        Source scaledNumerator = Source.of(scaling.registers(0));
        Source minusDenominator = scaledDenominator.negated();
        Source reciprocal = Source.of(compute(isSingle ? V_RCP_F32 : V_RCP_F64, scaledDenominator));

        Operand modeBefore = isSingle ? keepDenormals() : null;
        for (int round = 0; round < (isSingle ? 1 : 2); round++) {
            Source error = Source.of(compute(fma, minusDenominator, reciprocal, one(division)));
            reciprocal = Source.of(compute(fma, error, reciprocal, reciprocal));
        }
        Source quotient = Source.of(compute(isSingle ? V_MUL_F32 : V_MUL_F64, scaledNumerator, reciprocal));
        Source remainder = Source.of(compute(fma, minusDenominator, quotient, scaledNumerator));
        if (isSingle) {
            quotient = Source.of(compute(fma, remainder, reciprocal, quotient));
            remainder = Source.of(compute(fma, minusDenominator, quotient, scaledNumerator));
        }
        if (modeBefore != null) {
            setFloatDenormalMode(modeBefore);
        }
        Operand isScaled = scaling.registers(1);
        if (!isSingle && target.has(Feature.DOUBLE_BUGS)) {
            // The quotient needs scaling if just one of the two was scaled, which shows in their exponents.
            isScaled = builder.compute(
                    selection.masks().xor(),
                    keptExponent(numerator, scaledNumerator),
                    keptExponent(denominator, scaledDenominator));
        }
        Source unscaled = Source.of(scaledFma(division, remainder, reciprocal, quotient, isScaled));
        return compute(isSingle ? V_DIV_FIXUP_F32 : V_DIV_FIXUP_F64, unscaled, source(denominator), source(numerator));
    }

    private Registers keptExponent(Value original, Source scaled) {
        return builder.compute(V_CMP_EQ_U32, values.high(original), ((Registers) scaled.operand()).dword(1));
    }

    void selectScale(Instruction call) {
        MachineInstruction scaling = scale(call.operand(0), call.operand(1), immediate(call, 2) != 0);
        values.defineParts(call, scaling.operand(0), scaling.operand(1));
    }

    /** {@code v_div_scale}, whose first source has to be the very register of one of the others. */
    private MachineInstruction scale(Value numerator, Value denominator, boolean scalesNumerator) {
        Registers top = values.in(Bank.VGPR, numerator);
        Registers bottom = values.in(Bank.VGPR, denominator);
        GpuOpcode opcode = isWide(numerator) ? V_DIV_SCALE_F64 : V_DIV_SCALE_F32;
        return builder.add(builder.prepare(opcode, scalesNumerator ? top : bottom, bottom, top));
    }

    Operand scaledFma(Instruction call) {
        return scaledFma(
                call,
                source(call.operand(0)),
                source(call.operand(1)),
                source(call.operand(2)),
                values.get(call.operand(3)));
    }

    /** {@code v_div_fmas}, which reads from VCC whether to scale. */
    private Registers scaledFma(Value result, Source left, Source right, Source addend, Operand isScaled) {
        builder.copy(Registers.vcc(target), isScaled);
        return compute(isWide(result) ? V_DIV_FMAS_F64 : V_DIV_FMAS_F32, left, right, addend);
    }

    /** Turns single-precision denormals on, and returns the mode to go back to; null if they are on already. */
    private @Nullable Operand keepDenormals() {
        FloatMode.Denormals stated = selection.floatMode().singleDenormals();
        if (stated.encoding() == KEEP_DENORMALS && !stated.isDynamic()) {
            return null;
        }
        Operand before =
                stated.isDynamic() ? builder.compute(S_GETREG_B32, FLOAT_DENORMAL_FIELD) : Bits.of(stated.encoding());
        setFloatDenormalMode(Bits.of(KEEP_DENORMALS));
        return before;
    }

    private void setFloatDenormalMode(Operand mode) {
        FloatMode.Denormals others = selection.floatMode().otherDenormals();
        if (!(mode instanceof Bits known)) {
            builder.emit(S_SETREG_B32, FLOAT_DENORMAL_FIELD, mode);
        } else if (target.has(Feature.MODE_INSTRUCTIONS) && !others.isDynamic()) {
            builder.emit(S_DENORM_MODE, Bits.of((int) known.value() | others.encoding() << WIDE_DENORMAL_SHIFT));
        } else {
            builder.emit(S_SETREG_IMM32_B32, FLOAT_DENORMAL_FIELD, known);
        }
    }
}
