package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.FloatFields;
import org.jspecify.annotations.Nullable;

/** Operations on floats, and conversions to and from them. */
final class RealArithmetic {
    /** The result takes its sign from the second source, where the first has a bit. */
    private static final int BIT_SELECT = 0xd8;

    private final RegionBuilder b;
    private final ValueRegions values;
    private final WordArithmetic words;
    private final ExactSequences exact;

    RealArithmetic(RegionBuilder b, ValueRegions values, WordArithmetic words, Conditions conditions) {
        this.b = b;
        this.values = values;
        this.words = words;
        exact = new ExactSequences(b, conditions);
    }

    XeOperand binary(Instruction operation) {
        XeOperand left = values.real(operation.operand(0));
        XeOperand right = values.real(operation.operand(1));
        return switch (operation.opcode()) {
            case FADD -> sum(operation, left, right, false);
            case FSUB -> sum(operation, left, ValueRegions.negated(right), true);
            case FMUL ->
                b.compute(
                        XeOpcode.MUL,
                        left.type(),
                        left.isImmediate() ? right : left,
                        left.isImmediate() ? left : right);
            default -> exact.divide(left, right);
        };
    }

    private XeOperand sum(Instruction sum, XeOperand left, XeOperand right, boolean subtracts) {
        for (int index = 0; index < 2 && sum.has(Flags.CONTRACT); index++) {
            if (ValueRegions.absorbable(sum.operand(index), Opcode.FMUL, sum) instanceof Instruction product
                    && product.has(Flags.CONTRACT)) {
                XeOperand factor = values.real(product.operand(0));
                factor = subtracts && index == 1 ? ValueRegions.negated(factor) : factor;
                return b.compute(
                        XeOpcode.MAD, left.type(), index == 0 ? right : left, factor, values.real(product.operand(1)));
            }
        }
        return b.compute(XeOpcode.ADD, left.type(), left, right);
    }

    /** Null if the intrinsic is not one that has an instruction. */
    @Nullable
    XeOperand intrinsic(Instruction call) {
        if (!call.type().isFloat()
                || call.argumentCount() == 0
                || call.operand(0).type() != call.type()) {
            return null;
        }
        XeOperand x = values.real(call.operand(0));
        DataType type = x.type();
        return switch (call.intrinsic()) {
            case FABS -> b.copy(values.withSign(call));
            case FMA, FMULADD ->
                b.compute(XeOpcode.MAD, type, values.real(call.operand(2)), x, values.real(call.operand(1)));
            case MINNUM -> minimum(call, x);
            case MAXNUM -> b.extreme(ConditionModifier.GE, x, values.real(call.operand(1)));
            case COPYSIGN -> copySign(call.operand(0), call.operand(1));
            case FLOOR -> b.compute(XeOpcode.RNDD, type, x);
            case CEIL -> b.compute(XeOpcode.RNDU, type, x);
            case TRUNC -> b.compute(XeOpcode.RNDZ, type, x);
            case RINT, NEARBYINT, ROUNDEVEN -> b.compute(XeOpcode.RNDE, type, x);
            case SQRT ->
                type == DataType.DF || FloatFields.needsCorrectRounding(call)
                        ? exact.root(x)
                        : math(Subfunction.SQT, x);
            case XE_INVERSE -> math(Subfunction.INV, x);
            case XE_INVERSE_ROOT -> math(Subfunction.RSQT, x);
            case EXP2 -> math(Subfunction.EXP, x);
            case LOG2 -> math(Subfunction.LOG, x);
            case SIN -> math(Subfunction.SIN, x);
            case COS -> math(Subfunction.COS, x);
            default -> null;
        };
    }

    /** Saturation turns a NaN into zero, as a maximum with zero does. */
    private XeOperand minimum(Instruction call, XeOperand x) {
        if (call.operand(0) instanceof Instruction inner
                && inner.is(Intrinsic.MAXNUM)
                && inner.operand(1) instanceof Constant lower
                && lower.isZero()
                && call.operand(1) instanceof ConstantFloat upper
                && upper.value() == 1) {
            XeOperand source = values.real(inner.operand(0));
            XeOperand result = b.register(source.type(), source.isScalar());
            b.emit(XeOpcode.MOV, result, source).set(XeInstruction.Option.SATURATE);
            return result;
        }
        return b.extreme(ConditionModifier.LT, x, values.real(call.operand(1)));
    }

    private XeOperand math(Subfunction function, XeOperand source) {
        XeOperand result = b.register(source.type(), source.isScalar());
        b.emit(XeOpcode.MATH, result, source).setFunction(function);
        return result;
    }

    private XeOperand copySign(Value magnitude, Value sign) {
        boolean isDouble = magnitude.type() == Type.DOUBLE;
        XeOperand bit = RegionBuilder.number(1L << (Math.min(magnitude.type().bits(), Integer.SIZE) - 1));
        return isDouble
                ? values.pack(
                        values.low(magnitude),
                        words.function(BIT_SELECT, bit, values.high(sign), values.high(magnitude)))
                : words.function(BIT_SELECT, bit, values.of(sign), values.of(magnitude));
    }

    /** Nothing converts between halves and 64 bits; and a dword that comes from 64 bits first lies as they did. */
    XeOperand convert(XeOperand source, DataType type) {
        int from = source.type().bytes();
        if (from + type.bytes() == Long.BYTES + Short.BYTES) {
            return convert(convert(source, DataType.F), type);
        }
        XeOperand value = b.constant(source);
        if (from < Long.BYTES || type.bytes() == Long.BYTES) {
            return b.compute(XeOpcode.MOV, type, value);
        }
        XeOperand spaced = b.register(DataType.Q, value.isScalar());
        b.emit(XeOpcode.MOV, spaced.as(type), value);
        return (value.isScalar() ? spaced.as(DataType.D) : b.copy(spaced.as(DataType.D))).as(type);
    }
}
