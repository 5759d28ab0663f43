package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.Marker;
import org.jspecify.annotations.Nullable;

/** Recognizers for the small shapes that many rules look for. */
public final class Patterns {
    private Patterns() {}

    /** The value as an instruction, if it has this opcode. */
    public static @Nullable Instruction match(Value value, Opcode opcode) {
        return value instanceof Instruction instruction && instruction.opcode() == opcode ? instruction : null;
    }

    /** Likewise, but only if it has one use, so that replacing its user frees it. */
    public static @Nullable Instruction matchSingleUse(Value value, Opcode opcode) {
        Instruction instruction = match(value, opcode);
        return instruction != null && instruction.hasOneUse() ? instruction : null;
    }

    public static boolean isZero(Value value) {
        return value instanceof Constant constant && constant.isZero();
    }

    public static boolean isOne(Value value) {
        return value instanceof Constant constant && constant.isOne();
    }

    public static boolean isAllOnes(Value value) {
        return value instanceof Constant constant && constant.isAllOnes();
    }

    public static boolean isPoison(Value value) {
        return value instanceof Undefined undefined && undefined.isPoison();
    }

    /** Whether this is the given float, or a vector of it. Zeros of different sign differ. */
    public static boolean isFloat(Value value, double expected) {
        Value scalar = value instanceof ConstantAggregate vector ? vector.splat() : value;
        if (scalar instanceof ConstantFloat constant && constant.type().bits() <= Double.SIZE) {
            return Double.compare(constant.value(), expected) == 0;
        }
        return Double.compare(expected, 0.0) == 0 && isZero(value);
    }

    /** The {@code x} of {@code xor x, -1}. */
    public static @Nullable Value complemented(Value value) {
        Instruction xor = match(value, Opcode.XOR);
        return xor != null && isAllOnes(xor.operand(1)) ? xor.operand(0) : null;
    }

    /** The {@code x} of {@code sub 0, x} or {@code fneg x}. */
    public static @Nullable Value negated(Value value) {
        if (!(value instanceof Instruction instruction)) {
            return null;
        }
        if (instruction.opcode() == Opcode.FNEG) {
            return instruction.operand(0);
        }
        return instruction.opcode() == Opcode.SUB && isZero(instruction.operand(0)) ? instruction.operand(1) : null;
    }

    /** The value of a constant that is below {@code bound}, such as a lane's index; otherwise -1. */
    public static int indexBelow(Value value, int bound) {
        return value instanceof ConstantInt constant
                        && constant.fitsLong()
                        && Long.compareUnsigned(constant.unsignedValue(), bound) < 0
                ? (int) constant.unsignedValue()
                : -1;
    }

    /** The amount of a scalar shift of this kind by a constant in range; otherwise -1. */
    public static int shiftAmount(Value value, Opcode opcode) {
        Instruction shift = match(value, opcode);
        return shift == null ? -1 : indexBelow(shift.operand(1), shift.type().bits());
    }

    /** The logarithm of a constant power of two; otherwise -1. */
    public static int exactLog2(Value value) {
        return value instanceof ConstantInt constant
                        && constant.fitsLong()
                        && Long.bitCount(constant.unsignedValue()) == 1
                        && (constant.type().bits() <= Long.SIZE || !constant.isNegative())
                ? Long.numberOfTrailingZeros(constant.unsignedValue())
                : -1;
    }

    /** Whether this is an {@code add}, or an {@code or} that cannot carry. */
    public static boolean isAddition(Instruction instruction) {
        return instruction.opcode() == Opcode.ADD
                || (instruction.opcode() == Opcode.OR && instruction.has(Flags.DISJOINT));
    }

    /** Where a conditional branch or a switch goes if its condition is this constant. */
    public static Block branchTarget(Instruction branch, ConstantInt condition) {
        if (branch.opcode() == Opcode.COND_BR) {
            return branch.successor(condition.isZero() ? 1 : 0);
        }
        for (int i = 0; i < branch.caseCount(); i++) {
            if (branch.caseValue(i) == condition) {
                return branch.caseTarget(i);
            }
        }
        return branch.successor(0);
    }

    /** Whether an instruction can be erased as it stands. */
    public static boolean isDead(Instruction instruction) {
        return !instruction.hasUses() && !instruction.hasSideEffects();
    }

    /** If a value joins two conditions by {@code and} or {@code or}, or by the select that stands for it: the second. */
    public static @Nullable Value secondCondition(Instruction joined, Opcode opcode) {
        if (joined.type() != Type.I1) {
            return null;
        }
        if (joined.is(Opcode.SELECT)) {
            return opcode == Opcode.AND
                    ? (isZero(joined.operand(2)) ? joined.operand(1) : null)
                    : (isAllOnes(joined.operand(1)) ? joined.operand(2) : null);
        }
        return joined.is(opcode) ? joined.operand(1) : null;
    }

    /** Whether a copy of an instruction would break a promise that holds for one place in the code. */
    public static boolean mustStayUnique(Instruction instruction) {
        return instruction.type() == Type.TOKEN
                || (instruction.is(Opcode.CALL) && instruction.hasAttribute(Marker.NODUPLICATE));
    }

    /** Whether lanes may meet in an instruction, or wait for each other by it. */
    public static boolean communicates(Instruction instruction) {
        return instruction.opcode().isMemoryAccess() ? !instruction.isSimple() : instruction.isConvergent();
    }

    /** Whether some lanes may run a copy of an instruction in its place, apart from the code that follows it. */
    public static boolean canCopyAlone(Instruction instruction) {
        return !mustStayUnique(instruction)
                && !instruction.isConvergent()
                && !instruction.is(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL);
    }

    /** If {@code value} is such an operation on {@code operand}, its other operand. */
    public static @Nullable Value otherOperand(Value value, Opcode opcode, Value operand) {
        Instruction instruction = match(value, opcode);
        if (instruction == null) {
            return null;
        }
        return instruction.operand(0) == operand
                ? instruction.operand(1)
                : instruction.operand(1) == operand ? instruction.operand(0) : null;
    }
}
