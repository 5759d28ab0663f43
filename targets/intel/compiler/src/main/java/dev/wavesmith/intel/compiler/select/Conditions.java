package dev.wavesmith.intel.compiler.select;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.KnownBits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values of {@code i1}. One is computed into a flag when it is first needed, and copied from there into a scalar dword,
 * from which other blocks get it, and this one if the flag has been taken since. The bits of channels that do not run mean
 * nothing, but a uniform condition has all its bits alike.
 */
final class Conditions {
    /** A flag, or its complement. */
    record Test(int flag, boolean inverted, boolean isUniform) {
        Test not() {
            return new Test(flag, !inverted, isUniform);
        }
    }

    /** One {@code cmp}, whose result may have to be complemented. */
    private record Comparison(ConditionModifier test, XeOperand left, XeOperand right, boolean inverted) {
        Comparison not() {
            return new Comparison(test, left, right, !inverted);
        }

        /** The same with the other polarity, if a NaN does not stand in the way. */
        @Nullable
        Comparison flipped() {
            boolean isEquality = test == ConditionModifier.EQ || test == ConditionModifier.NE;
            return left.type().isFloat() && !isEquality ? null : new Comparison(opposite(test), left, right, !inverted);
        }
    }

    /** A condition that has been computed. Its mask is negated if it is the complement. */
    private record Saved(XeOperand mask, boolean isUniform) {}

    private final RegionBuilder b;
    private final ValueRegions values;
    private final KnownBits known;
    private final Map<Value, Saved> saved = new HashMap<>();
    private final @Nullable Value[] holders = new Value[XeGpu.FLAGS];
    private final @Nullable Test[] held = new Test[XeGpu.FLAGS];
    private final int[] lastUses = new int[XeGpu.FLAGS];
    private int clock;

    Conditions(RegionBuilder b, ValueRegions values, KnownBits known) {
        this.b = b;
        this.values = values;
        this.known = known;
    }

    /** Whether an instruction is left until its result is needed. */
    static boolean computes(Instruction instruction) {
        return instruction.type() == Type.I1
                && switch (instruction.opcode()) {
                    case ICMP, FCMP, AND, OR, XOR, SELECT, TRUNC, FREEZE -> true;
                    default -> false;
                };
    }

    void forgetFlags() {
        Arrays.fill(holders, null);
    }

    /** The flag that has gone unused the longest, counted in halves as an instruction does. */
    int newFlag() {
        int oldest = 0;
        for (int index = 1; index < XeGpu.FLAGS; index++) {
            oldest = lastUses[index] < lastUses[oldest] ? index : oldest;
        }
        holders[oldest] = null;
        lastUses[oldest] = ++clock;
        return 2 * oldest;
    }

    static XeOperand register(int flag) {
        return XeOperand.of(
                XeOperand.File.ARCHITECTURE, ArchitectureRegister.FLAG.number() + flag / 2, 0, DataType.UD, 0);
    }

    Test of(Value value) {
        for (int index = 0; index < XeGpu.FLAGS; index++) {
            if (holders[index] == value) {
                lastUses[index] = ++clock;
                return requireNonNull(held[index]);
            }
        }
        Test test;
        if (saved.get(value) instanceof Saved earlier) {
            test = new Test(newFlag(), earlier.mask.negated(), earlier.isUniform);
            b.emit(XeOpcode.MOV, register(test.flag), earlier.mask.withModifiers(false, false));
        } else if (value instanceof Instruction instruction && computes(instruction)) {
            test = compute(instruction);
            saved.put(
                    value, new Saved(b.copy(register(test.flag)).withModifiers(test.inverted, false), test.isUniform));
        } else {
            test = compare(lowBit(value));
        }
        holders[test.flag / 2] = value;
        held[test.flag / 2] = test;
        return test;
    }

    private Comparison lowBit(Value value) {
        XeOperand word = values.isWide(value.type()) ? values.low(value) : values.of(value);
        boolean isClean = value instanceof Constant || (value instanceof Instruction phi && phi.is(Opcode.PHI));
        word = isClean && value.type() == Type.I1
                ? word
                : b.compute(XeOpcode.AND, DataType.D, word, RegionBuilder.number(1));
        return new Comparison(ConditionModifier.NE, word, RegionBuilder.number(0), false);
    }

    /** A dword for each channel, or one for all, with -1 where a condition holds and 0 elsewhere. */
    XeOperand word(Value value) {
        return value instanceof Instruction instruction && computes(instruction)
                ? choose(of(value), RegionBuilder.number(-1), RegionBuilder.number(0))
                : values.of(value);
    }

    XeOperand choose(Test test, XeOperand ifTrue, XeOperand ifFalse) {
        XeOperand result = b.register(ifTrue.type(), test.isUniform && RegionBuilder.areScalar(ifTrue, ifFalse));
        boolean swaps = ifTrue.isImmediate() && (!ifFalse.isImmediate() || ifFalse.bits() == 0);
        b.emit(XeOpcode.SEL, result, swaps ? ifFalse : ifTrue, swaps ? ifTrue : ifFalse)
                .when(test.flag, test.inverted != swaps);
        return result;
    }

    Test equal(XeOperand left, XeOperand right) {
        if (left.type().bytes() < Long.BYTES) {
            return compare(new Comparison(ConditionModifier.EQ, left, right, false));
        }
        Test low = equal(left.part(DataType.D, 0), right.part(DataType.D, 0));
        return and(
                low, new Comparison(ConditionModifier.EQ, left.part(DataType.D, 1), right.part(DataType.D, 1), false));
    }

    private Test compute(Instruction instruction) {
        Value first = instruction.operand(0);
        if (simple(instruction) instanceof Comparison comparison) {
            return compare(comparison);
        }
        return switch (instruction.opcode()) {
            case ICMP -> compareWide(instruction);
            case FCMP -> compareTwice(instruction);
            case TRUNC -> compare(lowBit(first));
            case FREEZE -> of(first);
            case AND -> both(first, false, instruction.operand(1), false);
            case OR -> both(first, true, instruction.operand(1), true).not();
            case XOR ->
                instruction.operand(1) instanceof ConstantInt bit
                        ? (bit.isZero() ? of(first) : of(first).not())
                        : onMasks(XeOpcode.XOR, mask(first), mask(instruction.operand(1)));
            default -> select(first, instruction.operand(1), instruction.operand(2));
        };
    }

    private Test select(Value condition, Value ifTrue, Value ifFalse) {
        if (ifFalse instanceof ConstantInt bit) {
            return bit.isZero()
                    ? both(condition, false, ifTrue, false)
                    : both(condition, false, ifTrue, true).not();
        }
        if (ifTrue instanceof ConstantInt bit) {
            return bit.isZero()
                    ? both(condition, true, ifFalse, false)
                    : both(condition, true, ifFalse, true).not();
        }
        XeOperand first = word(ifTrue);
        XeOperand second = word(ifFalse);
        XeOperand chosen =
                b.compute(XeOpcode.AND, DataType.D, choose(of(condition), first, second), RegionBuilder.number(1));
        return compare(new Comparison(ConditionModifier.NE, chosen, RegionBuilder.number(0), false));
    }

    /** The conjunction of two values, or of their complements. */
    private Test both(Value first, boolean invertsFirst, Value second, boolean invertsSecond) {
        if (fresh(second) instanceof Comparison last) {
            return and(invertsFirst ? of(first).not() : of(first), invertsSecond ? last.not() : last);
        }
        if (fresh(first) instanceof Comparison last) {
            return and(invertsSecond ? of(second).not() : of(second), invertsFirst ? last.not() : last);
        }
        return onMasks(XeOpcode.AND, complement(mask(first), invertsFirst), complement(mask(second), invertsSecond));
    }

    private static Saved complement(Saved condition, boolean does) {
        return does ? new Saved(ValueRegions.negated(condition.mask), condition.isUniform) : condition;
    }

    private @Nullable Comparison fresh(Value value) {
        return value instanceof Instruction comparison
                        && comparison.hasOneUse()
                        && !saved.containsKey(value)
                        && computes(comparison)
                ? simple(comparison)
                : null;
    }

    private Saved mask(Value value) {
        if (!saved.containsKey(value)) {
            Test test = of(value);
            if (!saved.containsKey(value)) {
                return new Saved(b.copy(register(test.flag)).withModifiers(test.inverted, false), test.isUniform);
            }
        }
        return requireNonNull(saved.get(value));
    }

    private Test onMasks(XeOpcode opcode, Saved first, Saved second) {
        int flag = newFlag();
        b.emit(opcode, register(flag), first.mask, second.mask);
        return new Test(flag, false, first.isUniform && second.isUniform);
    }

    /** Compares only where the flag has not decided yet. That changes the flag. */
    private Test and(Test first, Comparison second) {
        holders[first.flag / 2] = null;
        Comparison alike = first.inverted == second.inverted ? second : second.flipped();
        if (alike == null) {
            b.emit(XeOpcode.NOT, register(first.flag), register(first.flag));
            alike = second;
        }
        boolean isUniform = first.isUniform && RegionBuilder.areScalar(second.left, second.right);
        emit(alike, first.flag, isUniform).when(first.flag, alike.inverted);
        return new Test(first.flag, alike.inverted, isUniform);
    }

    private Test compare(Comparison comparison) {
        Test test =
                new Test(newFlag(), comparison.inverted, RegionBuilder.areScalar(comparison.left, comparison.right));
        emit(comparison, test.flag, test.isUniform);
        return test;
    }

    private KernelInstruction emit(Comparison comparison, int flag, boolean isUniform) {
        boolean swaps = comparison.left.isImmediate();
        XeOperand left = swaps ? comparison.right : comparison.left;
        XeOperand right = swaps ? comparison.left : comparison.right;
        XeOperand nowhere = XeOperand.of(ArchitectureRegister.NULL, 0, left.type(), left.type() == DataType.HF ? 2 : 1);
        if (left.type().isFloat()) {
            left = b.alignedWith(nowhere, left);
            right = b.alignedWith(nowhere, right);
        }
        KernelInstruction cmp = b.emit(XeOpcode.CMP, nowhere, left, right);
        return RegionBuilder.unmasked(cmp, isUniform)
                .setting(swaps ? comparison.test.swapped() : comparison.test, flag);
    }

    private @Nullable Comparison simple(Instruction comparison) {
        if (!comparison.opcode().isCompare()) {
            return null;
        }
        Predicate predicate = comparison.predicate();
        Value left = comparison.operand(0);
        Value right = comparison.operand(1);
        if (comparison.is(Opcode.FCMP)) {
            return simpleOnFloats(predicate, left, right);
        }
        if (!values.isWide(left.type())) {
            return onWords(predicate, values.of(left), values.of(right), predicate.isUnsigned());
        }
        if (left.type().isInteger()
                && known.fitsUnsigned(left, Integer.SIZE)
                && known.fitsUnsigned(right, Integer.SIZE)) {
            return onWords(predicate, values.low(left), values.low(right), true);
        }
        boolean areWords = left.type().isInteger()
                && known.fitsSigned(left, Integer.SIZE)
                && known.fitsSigned(right, Integer.SIZE);
        return areWords ? onWords(predicate, values.low(left), values.low(right), predicate.isUnsigned()) : null;
    }

    private static Comparison onWords(Predicate predicate, XeOperand left, XeOperand right, boolean isUnsigned) {
        DataType type = isUnsigned ? DataType.UD : DataType.D;
        return new Comparison(modifier(predicate), left.as(type), right.as(type), false);
    }

    private @Nullable Comparison simpleOnFloats(Predicate predicate, Value left, Value right) {
        XeOperand x = values.real(left);
        XeOperand zero = RegionBuilder.number(0);
        return switch (predicate) {
            case FOEQ, FUNE, FOGT, FOGE, FOLT, FOLE ->
                new Comparison(modifier(predicate), x, values.real(right), false);
            case FUGT, FUGE, FULT, FULE -> new Comparison(modifier(predicate.inverse()), x, values.real(right), true);
            case FTRUE, FFALSE -> new Comparison(ConditionModifier.EQ, zero, zero, predicate == Predicate.FFALSE);
            case FORD, FUNO ->
                left == right || (right instanceof ConstantFloat number && !Double.isNaN(number.value()))
                        ? new Comparison(ConditionModifier.EQ, x, x, predicate == Predicate.FUNO)
                        : null;
            default -> null;
        };
    }

    private Test compareTwice(Instruction comparison) {
        XeOperand x = values.real(comparison.operand(0));
        XeOperand y = values.real(comparison.operand(1));
        Predicate predicate = comparison.predicate();
        boolean asksOrder = predicate == Predicate.FORD || predicate == Predicate.FUNO;
        Test test = asksOrder
                ? and(
                        compare(new Comparison(ConditionModifier.EQ, x, x, false)),
                        new Comparison(ConditionModifier.EQ, y, y, false))
                : and(
                        compare(new Comparison(ConditionModifier.LT, x, y, true)),
                        new Comparison(ConditionModifier.GT, x, y, true));
        return predicate == Predicate.FUNO || predicate == Predicate.FONE ? test.not() : test;
    }

    /** The low halves decide where the high ones are equal. */
    private Test compareWide(Instruction comparison) {
        Predicate predicate = comparison.predicate();
        XeOperand left = values.high(comparison.operand(0));
        XeOperand right = values.high(comparison.operand(1));
        Predicate onLow = predicate == Predicate.NE ? Predicate.EQ : predicate;
        Test low = compare(onWords(onLow, values.low(comparison.operand(0)), values.low(comparison.operand(1)), true));
        Test decidedLow = and(low, onWords(Predicate.EQ, left, right, false));
        if (predicate.isEquality()) {
            return predicate == Predicate.EQ ? decidedLow : decidedLow.not();
        }
        Predicate strict = predicate.holdsFor(-1) ? Predicate.SLT : Predicate.SGT;
        return and(
                        decidedLow.not(),
                        onWords(strict, left, right, predicate.isUnsigned()).not())
                .not();
    }

    private static ConditionModifier modifier(Predicate predicate) {
        return switch (predicate) {
            case EQ, FOEQ -> ConditionModifier.EQ;
            case NE, FUNE -> ConditionModifier.NE;
            case UGT, SGT, FOGT -> ConditionModifier.GT;
            case UGE, SGE, FOGE -> ConditionModifier.GE;
            case ULT, SLT, FOLT -> ConditionModifier.LT;
            default -> ConditionModifier.LE;
        };
    }

    private static ConditionModifier opposite(ConditionModifier test) {
        return switch (test) {
            case EQ -> ConditionModifier.NE;
            case NE -> ConditionModifier.EQ;
            case GT -> ConditionModifier.LE;
            case GE -> ConditionModifier.LT;
            case LT -> ConditionModifier.GE;
            default -> ConditionModifier.GT;
        };
    }
}
