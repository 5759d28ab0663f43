package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.fold.ConstantFolder;
import dev.wavesmith.optimizer.fold.IntegerFolding;
import org.jspecify.annotations.Nullable;

/** Integer comparisons, and the selects and branches that use conditions. */
final class ConditionRules {
    private final CombineContext context;
    private final Builder b;
    private final ConstantFolder folder;

    ConditionRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
        this.folder = new ConstantFolder(b.module());
    }

    @Nullable
    Value compare(Instruction compare) {
        Value left = compare.operand(0);
        if (left.type().isVector()
                && Patterns.isZero(compare.operand(1))
                && (compare.predicate() == Predicate.SLT || compare.predicate() == Predicate.NE)) {
            return maskCondition(left);
        }
        if (!(compare.operand(1) instanceof ConstantInt constant) || !context.isWorkable(constant.type())) {
            return null;
        }
        Predicate predicate = compare.predicate();
        if (left.type() == Type.I1) {
            return truthTable(
                    left,
                    IntegerFolding.compare(predicate, b.bool(true), constant),
                    IntegerFolding.compare(predicate, b.bool(false), constant));
        }
        if (!(left instanceof Instruction inner)) {
            return null;
        }
        Opcode opcode = inner.opcode();
        if ((opcode == Opcode.ZEXT || opcode == Opcode.SEXT) && inner.operand(0).type() == Type.I1) {
            ConstantInt ifTrue = b.constants().integer(inner.type(), opcode == Opcode.ZEXT ? 1 : -1);
            return truthTable(
                    inner.operand(0),
                    IntegerFolding.compare(predicate, ifTrue, constant),
                    IntegerFolding.compare(predicate, b.constants().integer(inner.type(), 0), constant));
        }
        if (opcode == Opcode.SELECT
                && inner.operand(1) instanceof ConstantInt ifTrue
                && inner.operand(2) instanceof ConstantInt ifFalse) {
            return truthTable(
                    inner.operand(0),
                    IntegerFolding.compare(predicate, ifTrue, constant),
                    IntegerFolding.compare(predicate, ifFalse, constant));
        }
        return predicate.isEquality() && inner.hasOneUse() ? solve(predicate, inner, constant) : null;
    }

    private Value truthTable(Value condition, boolean ifTrue, boolean ifFalse) {
        return ifTrue == ifFalse ? b.bool(ifTrue) : ifTrue ? condition : b.not(condition);
    }

    /** Moves an invertible operation to the other side of an equation. */
    private @Nullable Value solve(Predicate predicate, Instruction inner, ConstantInt constant) {
        Opcode opcode = inner.opcode();
        if ((opcode == Opcode.ADD || opcode == Opcode.XOR) && inner.operand(1) instanceof ConstantInt term) {
            long solution = opcode == Opcode.ADD
                    ? constant.signedValue() - term.signedValue()
                    : constant.signedValue() ^ term.signedValue();
            return b.icmp(predicate, inner.operand(0), solution);
        }
        return (opcode == Opcode.SUB || opcode == Opcode.XOR) && constant.isZero()
                ? b.icmp(predicate, inner.operand(0), inner.operand(1))
                : null;
    }

    /** Does a cast, or an operation with a constant, on both of the constants that its operand is chosen from. */
    @Nullable
    Value foldIntoArms(Instruction operation) {
        if (context.isLegalized
                || !(Patterns.matchSingleUse(operation.operand(0), Opcode.SELECT) instanceof Instruction select)
                || !(select.operand(1) instanceof Constant ifTrue && select.operand(2) instanceof Constant ifFalse)
                || operation.type().isVector()
                || select.type().isVector()
                || operation.type().bits() > CombineContext.WORD) {
            return null;
        }
        return with(operation, ifTrue) instanceof Constant first && with(operation, ifFalse) instanceof Constant second
                ? b.select(select.operand(0), first, second)
                : null;
    }

    private @Nullable Constant with(Instruction operation, Constant first) {
        if (operation.operandCount() == 1) {
            return folder.fold(operation, first);
        }
        return operation.operand(1) instanceof Constant second ? folder.fold(operation, first, second) : null;
    }

    /** The condition that was widened to a mask of all ones or none. */
    private static @Nullable Value maskCondition(Value mask) {
        return Patterns.match(mask, Opcode.SEXT) instanceof Instruction cast
                        && cast.operand(0).type().scalar() == Type.I1
                ? cast.operand(0)
                : null;
    }

    /** OpenCL's choice between vectors arrives as logic on masks: {@code (a & ~m) | (b & m)}, or {@code ((a ^ b) & m) ^ a}. */
    @Nullable
    Value blend(Instruction logic) {
        if (logic.is(Opcode.ASHR)) {
            return maskCondition(logic.operand(0)) != null ? logic.operand(0) : null;
        }
        for (int i = 0; i < 4 && (logic.is(Opcode.OR) || logic.is(Opcode.XOR)); i++) {
            if (Patterns.match(logic.operand(i / 2), Opcode.AND) instanceof Instruction masked
                    && maskCondition(masked.operand(i % 2)) instanceof Value condition) {
                Value mask = masked.operand(i % 2);
                Value chosen = masked.operand(1 - i % 2);
                Value rest = logic.operand(1 - i / 2);
                if (logic.is(Opcode.XOR) && Patterns.otherOperand(chosen, Opcode.XOR, rest) instanceof Value other) {
                    return b.select(condition, other, rest);
                }
                for (int side = 0; side < 2 && rest instanceof Instruction cleared && cleared.is(Opcode.AND); side++) {
                    if (Patterns.complemented(cleared.operand(side)) == mask) {
                        return b.select(condition, chosen, cleared.operand(1 - side));
                    }
                }
            }
        }
        return null;
    }

    @Nullable
    Value branch(Instruction branch) {
        Value negated = Patterns.complemented(branch.operand(0));
        return negated == null ? null : swapArms(branch, negated);
    }

    private static Instruction swapArms(Instruction instruction, Value condition) {
        Value ifTrue = instruction.operand(1);
        instruction.setOperand(0, condition);
        instruction.setOperand(1, instruction.operand(2));
        instruction.setOperand(2, ifTrue);
        return instruction.setMetadata("prof", null);
    }

    @Nullable
    Value select(Instruction select) {
        Value condition = select.operand(0);
        Value ifTrue = select.operand(1);
        Value ifFalse = select.operand(2);
        if (select.type() == Type.I1) {
            return logic(condition, ifTrue, ifFalse);
        }
        Value negated = Patterns.complemented(condition);
        if (negated != null) {
            return swapArms(select, negated);
        }
        for (int arm = 1; arm <= 2; arm++) {
            Instruction nested = Patterns.match(select.operand(arm), Opcode.SELECT);
            if (nested != null && nested.operand(0) == condition) {
                select.setOperand(arm, nested.operand(arm));
                return select;
            }
        }
        if (context.isLegalized
                || !(condition instanceof Instruction compare)
                || !compare.opcode().isCompare()) {
            return null;
        }
        if (compare.operand(0) == ifTrue && isBound(compare, ifFalse)) {
            return extremum(select, compare, compare.predicate());
        }
        if (compare.operand(0) == ifFalse && isBound(compare, ifTrue)) {
            return extremum(select, compare, compare.predicate().swapped());
        }
        return compare.opcode() == Opcode.ICMP ? magnitude(compare, ifTrue, ifFalse) : null;
    }

    private @Nullable Value logic(Value condition, Value ifTrue, Value ifFalse) {
        if (Patterns.isZero(ifTrue) && Patterns.isOne(ifFalse)) {
            return b.not(condition);
        }
        if (!context.isLegalized) {
            return null;
        }
        if (ifFalse instanceof ConstantInt constant) {
            return constant.isZero() ? b.and(condition, ifTrue) : b.or(b.not(condition), ifTrue);
        }
        if (ifTrue instanceof ConstantInt constant) {
            return constant.isZero() ? b.and(b.not(condition), ifFalse) : b.or(condition, ifFalse);
        }
        return null;
    }

    /** Whether a value is what the comparison is with, or the last constant on the other side of a strict one. */
    private static boolean isBound(Instruction compare, Value value) {
        if (!(compare.operand(1) instanceof ConstantInt bound && value instanceof ConstantInt constant)
                || bound == constant) {
            return compare.operand(1) == value;
        }
        Predicate predicate = compare.predicate();
        return bound.type() == constant.type()
                && bound.type().bits() <= CombineContext.WORD
                && !predicate.holdsFor(0)
                && IntegerFolding.compare(predicate, constant, bound)
                && Math.abs(
                                predicate.isSigned()
                                        ? bound.signedValue() - constant.signedValue()
                                        : bound.unsignedValue() - constant.unsignedValue())
                        == 1;
    }

    /** For {@code x predicate y ? x : y}. */
    private @Nullable Value extremum(Instruction select, Instruction compare, Predicate predicate) {
        Intrinsic intrinsic = switch (predicate) {
            case SLT, SLE -> Intrinsic.SMIN;
            case SGT, SGE -> Intrinsic.SMAX;
            case ULT, ULE -> Intrinsic.UMIN;
            case UGT, UGE -> Intrinsic.UMAX;
            case FOLT, FOLE, FULT, FULE -> Intrinsic.MINNUM;
            case FOGT, FOGE, FUGT, FUGE -> Intrinsic.MAXNUM;
            default -> Intrinsic.NONE;
        };
        boolean allowed = predicate.isFloat()
                ? compare.has(Flags.NNAN) && select.has(Flags.NSZ)
                : select.type().scalar().isInteger() && select.type().scalar().bits() <= CombineContext.WORD;
        return intrinsic != Intrinsic.NONE && allowed
                ? b.intrinsic(
                        intrinsic,
                        select.type(),
                        compare.operand(0),
                        select.operand(select.operand(1) == compare.operand(0) ? 2 : 1))
                : null;
    }

    /** For {@code x < 0 ? -x : x} and its mirror image. */
    private @Nullable Value magnitude(Instruction compare, Value ifTrue, Value ifFalse) {
        Value x = compare.operand(0);
        Value bound = compare.operand(1);
        boolean isMagnitude = switch (compare.predicate()) {
            case SLT -> Patterns.isZero(bound) && ifFalse == x && Patterns.negated(ifTrue) == x;
            case SGT ->
                (Patterns.isZero(bound) || Patterns.isAllOnes(bound)) && ifTrue == x && Patterns.negated(ifFalse) == x;
            default -> false;
        };
        return isMagnitude && x.type() == Type.I32 ? b.intrinsic(Intrinsic.ABS, x.type(), x, b.bool(false)) : null;
    }
}
