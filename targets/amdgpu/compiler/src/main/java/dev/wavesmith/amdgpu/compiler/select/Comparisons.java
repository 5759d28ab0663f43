package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BITCMP0_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BITCMP1_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_EQ_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LG_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CSELECT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CSELECT_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;

/** Selects comparisons, the logic on their lane masks, and selects. */
final class Comparisons extends Selector {
    /** Masks in earlier registers may have bits for lanes that have been switched off since. */
    private int firstFreshUnit;

    Comparisons(Selection selection) {
        super(selection);
    }

    void selectCompare(Instruction compare) {
        values.define(compare, mask(compare, compare.predicate()));
    }

    private Registers mask(Instruction compare, Predicate predicate) {
        if (isScalarCompare(compare)) {
            compareScalars(compare, predicate);
            return builder.compute(selection.masks().select(), Bits.ALL_ONES, Bits.ZERO);
        }
        return compareVectors(predicate, compare.operand(0), compare.operand(1));
    }

    Registers compareVectors(Predicate predicate, Value left, Value right) {
        if (predicate == Predicate.FFALSE || predicate == Predicate.FTRUE) {
            // Not every GPU has comparisons with a fixed result.
            Predicate ofEquals = predicate == Predicate.FTRUE ? Predicate.EQ : Predicate.NE;
            return builder.compute(ComparisonOpcodes.vector(ofEquals, Integer.SIZE), Bits.ZERO, Bits.ZERO);
        }
        return compute(ComparisonOpcodes.vector(predicate, values.bits(left.type())), left, right);
    }

    private boolean isScalarCompare(Value condition) {
        if (!(condition instanceof Instruction compare) || !compare.is(Opcode.ICMP) || !hasScalarOperands(compare)) {
            return false;
        }
        return !isWide(compare.operand(0))
                || (compare.predicate().isEquality() && target.has(Feature.SCALAR_COMPARE_64));
    }

    private void compareScalars(Instruction compare, Predicate predicate) {
        Instruction bitTest = predicate.isEquality() && Patterns.isZero(compare.operand(1))
                ? foldable(compare.operand(0), Opcode.AND)
                : null;
        int bit = bitTest == null ? -1 : Patterns.exactLog2(bitTest.operand(1));
        if (bitTest != null && bit >= 0 && values.isScalar(bitTest.operand(0))) {
            Operand word = bit < Integer.SIZE ? values.low(bitTest.operand(0)) : values.high(bitTest.operand(0));
            builder.emit(predicate == Predicate.EQ ? S_BITCMP0_B32 : S_BITCMP1_B32, word, Bits.of(bit % Integer.SIZE));
            return;
        }
        GpuOpcode opcode = ComparisonOpcodes.scalar(predicate);
        if (isWide(compare.operand(0))) {
            opcode = predicate == Predicate.EQ ? S_CMP_EQ_U64 : S_CMP_LG_U64;
        }
        builder.emit(opcode, values.get(compare.operand(0)), values.get(compare.operand(1)));
    }

    /** Puts a uniform condition into SCC. */
    void setScc(Value condition) {
        if (isScalarCompare(condition)) {
            Instruction compare = (Instruction) condition;
            compareScalars(compare, compare.predicate());
        } else if (condition instanceof Instruction logic && isLogicOfScalarCompares(logic)) {
            logic(logic.opcode(), logic.operand(0), logic.operand(1), false);
        } else {
            Condition lanes = condition(condition, false);
            MaskOpcodes masks = selection.masks();
            builder.compute(lanes.isNegated() ? masks.andNot() : masks.and(), selection.exec(), lanes.mask());
        }
    }

    /** Such a mask is all zeros or all ones, in inactive lanes too, so the operation that makes it sets SCC rightly. */
    private boolean isLogicOfScalarCompares(Instruction logic) {
        return (logic.is(Opcode.AND) || logic.is(Opcode.OR))
                && isScalarCompare(logic.operand(0))
                && isScalarCompare(logic.operand(1));
    }

    /** A value or its negation as a mask, without an instruction to negate it. */
    Condition condition(Value value, boolean negate) {
        Value negated = Patterns.complemented(value);
        return negated != null ? new Condition(values.get(negated), !negate) : new Condition(values.get(value), negate);
    }

    /** Says that lanes may leave here, within a block: they are discarded, or were only helpers. */
    void lanesMayLeave() {
        firstFreshUnit = selection.machineFunction().unitCount();
    }

    /** The mask of a value with the bits of inactive lanes clear. */
    Operand activeLanes(Value value) {
        boolean isFresh = value instanceof Instruction compare
                && compare.opcode().isCompare()
                && compare.block() == selection.block()
                && !isScalarCompare(compare)
                && values.get(compare) instanceof Registers mask
                && mask.unit() >= firstFreshUnit;
        if (isFresh) {
            return values.get(value);
        }
        Condition lanes = condition(value, false);
        MaskOpcodes masks = selection.masks();
        return builder.compute(lanes.isNegated() ? masks.andNot() : masks.and(), selection.exec(), lanes.mask());
    }

    /** {@code and}, {@code or} or {@code xor} of booleans. */
    void selectLogic(Instruction logic) {
        values.define(logic, logic(logic.opcode(), logic.operand(0), logic.operand(1), false));
    }

    private Operand logic(Opcode opcode, Value leftValue, Value rightValue, boolean negateLeft) {
        MaskOpcodes masks = selection.masks();
        if (opcode == Opcode.XOR) {
            return builder.compute(masks.xor(), values.get(leftValue), values.get(rightValue));
        }
        boolean isAnd = opcode == Opcode.AND;
        Condition left = condition(leftValue, negateLeft);
        Condition right = condition(rightValue, false);
        if (left.isNegated() && right.isNegated()) {
            return builder.compute(
                    masks.not(), builder.compute(isAnd ? masks.or() : masks.and(), left.mask(), right.mask()));
        }
        if (!left.isNegated() && !right.isNegated()) {
            return builder.compute(isAnd ? masks.and() : masks.or(), left.mask(), right.mask());
        }
        Condition plain = left.isNegated() ? right : left;
        Condition negated = left.isNegated() ? left : right;
        return builder.compute(isAnd ? masks.andNot() : masks.orNot(), plain.mask(), negated.mask());
    }

    void selectSelect(Instruction select) {
        Value condition = select.operand(0);
        Value ifTrue = select.operand(1);
        Value ifFalse = select.operand(2);
        if (select.type() == Type.I1) {
            values.define(select, selectBoolean(condition, ifTrue, ifFalse));
        } else if (select.type() == Type.FLOAT && !isScalarChoice(condition, ifTrue, ifFalse)) {
            Condition lanes = condition(condition, false);
            MachineInstruction choice = lanes.isNegated()
                    ? prepare(V_CNDMASK_B32, source(ifTrue), source(ifFalse), Source.of(lanes.mask()))
                    : prepare(V_CNDMASK_B32, source(ifFalse), source(ifTrue), Source.of(lanes.mask()));
            values.define(select, builder.add(choice).registers(0));
        } else if (isWide(select) && isScalarChoice(condition, ifTrue, ifFalse)) {
            Operand whenSet = values.get(ifTrue);
            Operand whenClear = values.get(ifFalse);
            setScc(condition);
            values.define(select, builder.compute(S_CSELECT_B64, whenSet, whenClear));
        } else {
            Operand[] dwords = new Operand[values.dwordCount(select.type())];
            for (int dword = 0; dword < dwords.length; dword++) {
                dwords[dword] = choose(condition, values.dwords(ifTrue)[dword], values.dwords(ifFalse)[dword]);
            }
            values.defineParts(select, dwords);
        }
    }

    private boolean isScalarChoice(Value condition, Value ifTrue, Value ifFalse) {
        return isScalarCondition(condition) && values.isScalar(ifTrue) && values.isScalar(ifFalse);
    }

    private boolean isScalarCondition(Value condition) {
        return selection.divergence().isUniform(condition) && !condition.is(Opcode.FCMP);
    }

    /** One of two dwords. */
    Operand choose(Value condition, Operand ifTrue, Operand ifFalse) {
        if (ifTrue == OFF || ifFalse == OFF || ifTrue.equals(ifFalse)) {
            return ifTrue == OFF ? ifFalse : ifTrue;
        }
        if (isScalarCondition(condition) && !OperandRules.isVgpr(ifTrue) && !OperandRules.isVgpr(ifFalse)) {
            setScc(condition);
            return builder.compute(S_CSELECT_B32, ifTrue, ifFalse);
        }
        Condition lanes = condition(condition, false);
        return lanes.isNegated()
                ? builder.compute(V_CNDMASK_B32, ifTrue, ifFalse, lanes.mask())
                : builder.compute(V_CNDMASK_B32, ifFalse, ifTrue, lanes.mask());
    }

    private Operand selectBoolean(Value condition, Value ifTrue, Value ifFalse) {
        if (ifFalse instanceof ConstantInt constant) {
            return logic(constant.isZero() ? Opcode.AND : Opcode.OR, condition, ifTrue, !constant.isZero());
        }
        if (ifTrue instanceof ConstantInt constant) {
            return logic(constant.isZero() ? Opcode.AND : Opcode.OR, condition, ifFalse, constant.isZero());
        }
        Operand whenTrue = logic(Opcode.AND, condition, ifTrue, false);
        return builder.compute(selection.masks().or(), whenTrue, logic(Opcode.AND, condition, ifFalse, true));
    }
}
