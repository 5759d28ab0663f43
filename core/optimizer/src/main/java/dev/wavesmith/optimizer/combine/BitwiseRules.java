package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Logic and shifts on scalar integers. */
final class BitwiseRules {
    private final Builder b;
    private final KnownBits known;

    BitwiseRules(CombineContext context) {
        this.b = context.builder;
        this.known = context.known;
    }

    @Nullable
    Value apply(Instruction instruction) {
        if (!instruction.opcode().isShift()) {
            return logic(instruction);
        }
        Value x = instruction.operand(0);
        if (instruction.opcode() == Opcode.ASHR && known.isNonNegative(x)) {
            return b.lshr(x, instruction.operand(1)).setFlags(instruction.flags());
        }
        int amount = Patterns.shiftAmount(instruction, instruction.opcode());
        return amount > 0 && x instanceof Instruction inner ? shift(instruction, inner, amount) : null;
    }

    private @Nullable Value logic(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        Value y = instruction.operand(1);
        if (opcode != Opcode.AND
                && instruction.type() != Type.I1
                && !instruction.has(Flags.DISJOINT)
                && known.areDisjoint(instruction.operand(0), y)) {
            instruction.setOpcode(Opcode.OR);
            return instruction.setFlags(Flags.DISJOINT);
        }
        if (!(instruction.operand(0) instanceof Instruction inner)) {
            return null;
        }
        if (opcode == Opcode.XOR
                && y instanceof ConstantInt flipped
                && flipConstant(instruction, inner, flipped) instanceof Value result) {
            return result;
        }
        if (inner.opcode() == opcode
                && y instanceof ConstantInt second
                && inner.operand(1) instanceof ConstantInt first) {
            long merged = switch (opcode) {
                case AND -> first.signedValue() & second.signedValue();
                case OR -> first.signedValue() | second.signedValue();
                default -> first.signedValue() ^ second.signedValue();
            };
            return b.binary(opcode, inner.operand(0), b.constant(instruction.type(), merged));
        }
        if (opcode == Opcode.XOR && Patterns.isAllOnes(y)) {
            return complement(inner);
        }
        if (opcode != Opcode.XOR && y instanceof Instruction other && inner.hasOneUse() && other.hasOneUse()) {
            Value left = Patterns.complemented(inner);
            Value right = Patterns.complemented(other);
            if (left != null && right != null) {
                return b.not(b.binary(opcode == Opcode.AND ? Opcode.OR : Opcode.AND, left, right));
            }
        }
        return null;
    }

    /** Swizzled addresses differ by an {@code xor}. The bits of that which cannot be set already are a plain offset. */
    private @Nullable Value flipConstant(Instruction xor, Instruction x, ConstantInt flipped) {
        if (x.is(Opcode.OR) && x.has(Flags.DISJOINT) && x.operand(1) instanceof ConstantInt set) {
            return b.xor(x.operand(0), set.signedValue() ^ flipped.signedValue());
        }
        long offset = flipped.unsignedValue() & known.of(x).zeros();
        return offset != 0 && !flipped.isNegative() && isOnlyIndex(xor)
                ? b.or(b.xor(x, flipped.unsignedValue() & ~offset), offset).setFlags(Flags.DISJOINT)
                : null;
    }

    private static boolean isOnlyIndex(Instruction value) {
        for (int i = 0; i < value.useCount(); i++) {
            Instruction user = value.user(i);
            boolean addsConstant = Patterns.isAddition(user) && user.operand(1) instanceof ConstantInt;
            if (!user.is(Opcode.GETELEMENTPTR)
                    && !(addsConstant && user.hasUses() && user.user(0).is(Opcode.GETELEMENTPTR))) {
                return false;
            }
        }
        return true;
    }

    /** Inverts a comparison, or two that are joined, in place of negating the result. */
    private @Nullable Value complement(Instruction condition) {
        if (isInvertible(condition)) {
            return inverse(condition);
        }
        Opcode opcode = condition.opcode();
        if (condition.hasOneUse()
                && (opcode == Opcode.AND || opcode == Opcode.OR)
                && isInvertible(condition.operand(0))
                && isInvertible(condition.operand(1))) {
            return b.binary(
                    opcode == Opcode.AND ? Opcode.OR : Opcode.AND,
                    inverse((Instruction) condition.operand(0)),
                    inverse((Instruction) condition.operand(1)));
        }
        return null;
    }

    private static boolean isInvertible(Value value) {
        return value instanceof Instruction compare && compare.opcode().isCompare() && compare.hasOneUse();
    }

    private static Instruction inverse(Instruction compare) {
        return Builder.before(compare)
                .insert(compare.copy().setPredicate(compare.predicate().inverse()));
    }

    private @Nullable Value shift(Instruction shift, Instruction inner, int amount) {
        Opcode opcode = shift.opcode();
        int width = shift.type().bits();
        if (opcode == Opcode.SHL
                && inner.opcode() == Opcode.MUL
                && inner.hasOneUse()
                && inner.operand(1) instanceof ConstantInt factor) {
            return b.mul(inner.operand(0), factor.signedValue() << amount);
        }
        int first = inner.opcode().isShift() ? Patterns.shiftAmount(inner, inner.opcode()) : -1;
        if (first <= 0) {
            return null;
        }
        Value x = inner.operand(0);
        if (inner.opcode() == opcode) {
            if (first + amount >= width) {
                return opcode == Opcode.ASHR ? b.ashr(x, width - 1L) : b.zero(shift.type());
            }
            return b.binary(opcode, x, b.constant(shift.type(), (long) first + amount))
                    .setFlags(shift.flags() & inner.flags());
        }
        if (opcode == Opcode.SHL) {
            return shiftRightThenLeft(inner, first, amount);
        }
        if (inner.opcode() != Opcode.SHL) {
            return null;
        }
        boolean lossless = opcode == Opcode.LSHR
                ? inner.has(Flags.NUW) || known.leadingZeros(x) >= first
                : inner.has(Flags.NSW) || known.signBits(x) > first;
        if (lossless) {
            return shiftBy(x, first - amount, opcode);
        }
        if (opcode == Opcode.LSHR) {
            return first == amount ? b.and(x, BitFacts.mask(width - amount)) : null;
        }
        if (width == 2 * CombineContext.WORD
                && first >= CombineContext.WORD
                && (amount == CombineContext.WORD || inner.hasOneUse())) {
            // All that is left of x is in the upper word.
            Value upper = shiftBy(b.trunc(x, Type.I32), first - CombineContext.WORD, opcode);
            return shiftBy(b.sext(upper, shift.type()), CombineContext.WORD - amount, opcode);
        }
        return null;
    }

    private @Nullable Value shiftRightThenLeft(Instruction inner, int right, int left) {
        Value x = inner.operand(0);
        if (inner.has(Flags.EXACT) || known.trailingZeros(x) >= right) {
            return shiftBy(x, left - right, inner.opcode());
        }
        return right == left && inner.hasOneUse() ? b.and(x, -1L << left) : null;
    }

    /** Shifts left by a positive distance, and right by a negative one. */
    private Value shiftBy(Value x, int distance, Opcode rightShift) {
        if (distance == 0) {
            return x;
        }
        return b.binary(distance > 0 ? Opcode.SHL : rightShift, x, b.constant(x.type(), Math.abs(distance)));
    }
}
