package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.IntegerRange;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.legalize.BooleanArithmetic;
import org.jspecify.annotations.Nullable;

/** Comparisons of an integer with a constant, alone and in pairs. */
final class RangeRules {
    private final CombineContext context;
    private final Builder b;
    private final KnownBits known;

    RangeRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
        this.known = context.known;
    }

    /** Brings a comparison into the one form that its equals have, and moves constants to its right. */
    @Nullable
    Value compare(Instruction compare) {
        Value x = compare.operand(0);
        Predicate predicate = compare.predicate();
        if (context.isLegalized || !KnownBits.tracks(x.type())) {
            return null;
        }
        if (x.type() == Type.I1 && !(compare.operand(1) instanceof Constant)) {
            return new BooleanArithmetic().expand(b, compare);
        }
        if (predicate.isEquality() && x.type() != Type.I1 && compareBits(compare) instanceof Value result) {
            return result;
        }
        if (!(compare.operand(1) instanceof ConstantInt constant) || x.type() == Type.I1) {
            return null;
        }
        IntegerRange range = IntegerRange.satisfying(predicate, constant);
        if (range == null || range.isFull()) {
            return b.bool(range != null);
        }
        if (!predicate.isEquality() && predicate.holdsFor(0)) {
            return b.icmp(predicate.inverse().swapped(), x, constant.signedValue() + (predicate.holdsFor(1) ? -1 : 1));
        }
        if (predicate.isUnsigned() && (range.span() == 0 || (predicate == Predicate.UGT && constant.isZero()))) {
            return range.span() == 0 ? b.icmp(Predicate.EQ, x, range.first()) : b.icmp(Predicate.NE, x, 0);
        }
        return x instanceof Instruction inner ? unwrap(predicate, inner, constant) : null;
    }

    /** A condition that was widened to be held against a bit stays a condition. */
    private @Nullable Value compareBits(Instruction compare) {
        for (int side = 0; side < 2; side++) {
            Value bit = compare.operand(1 - side);
            if (Patterns.matchSingleUse(compare.operand(side), Opcode.ZEXT) instanceof Instruction widened
                    && widened.operand(0).type() == Type.I1
                    && known.fitsUnsigned(bit, 1)) {
                return b.xor(widened.operand(0), b.icmp(compare.predicate(), bit, 0));
            }
        }
        return null;
    }

    private @Nullable Value unwrap(Predicate predicate, Instruction inner, ConstantInt constant) {
        long bound = constant.signedValue();
        if (inner.is(Opcode.SEXT) || inner.is(Opcode.ZEXT)) {
            Value narrow = inner.operand(0);
            boolean fits = inner.is(Opcode.SEXT)
                    ? known.fitsSigned(constant, CombineContext.WORD)
                    : known.fitsUnsigned(constant, CombineContext.WORD) && !predicate.isSigned();
            return narrow.type() == Type.I32 && fits ? b.icmp(predicate, narrow, bound) : null;
        }
        if (!predicate.isSigned()
                || known.signBits(constant) < 3
                || !inner.opcode().isIntegerBinary()
                || !(inner.operand(1) instanceof ConstantInt term)) {
            return null;
        }
        boolean isExact = inner.has(Flags.DISJOINT) || ((inner.flags() | known.provenFlags(inner)) & Flags.NSW) != 0;
        if (Patterns.isAddition(inner)
                && isExact
                && known.signBits(term) > 2
                && (inner.hasOneUse() || !inner.operand(0).is(Opcode.PHI))) {
            return b.icmp(predicate, inner.operand(0), bound - term.signedValue());
        }
        int shift = Patterns.shiftAmount(inner, Opcode.SHL);
        if (shift > 0 && isExact) {
            return b.icmp(
                    predicate,
                    inner.operand(0),
                    predicate == Predicate.SGT ? bound >> shift : ((bound - 1) >> shift) + 1);
        }
        return null;
    }

    /** Joins two comparisons that {@code and}, {@code or} or a logical select has as its conditions. */
    @Nullable
    Value pair(Instruction joined) {
        Value second = Patterns.secondCondition(joined, Opcode.AND);
        boolean needsBoth = second != null;
        second = needsBoth ? second : Patterns.secondCondition(joined, Opcode.OR);
        if (second == null
                || !(asTest(joined.operand(0)) instanceof Instruction left
                        && asTest(second) instanceof Instruction right)) {
            return null;
        }
        if (left.operand(0) == right.operand(0)) {
            return onOneValue(left, right, needsBoth);
        }
        // The second operand of a select may be poison where the first decides.
        return !joined.is(Opcode.SELECT) && left.hasOneUse() && right.hasOneUse()
                ? onTwoValues(left, right, needsBoth)
                : null;
    }

    private @Nullable Instruction asTest(Value condition) {
        return condition instanceof Instruction compare
                        && compare.is(Opcode.ICMP)
                        && compare.flags() == 0
                        && compare.operand(1) instanceof ConstantInt constant
                        && constant.type() != Type.I1
                        && context.isWorkable(constant.type())
                ? compare
                : null;
    }

    private @Nullable Value onOneValue(Instruction left, Instruction right, boolean needsBoth) {
        // One of two holds unless both of their opposites do.
        IntegerRange first = rangeOf(left, needsBoth);
        IntegerRange second = rangeOf(right, needsBoth);
        if (first == null || second == null || !first.overlaps(second)) {
            return b.bool(!needsBoth);
        }
        if (first.contains(second) || second.contains(first)) {
            return first.contains(second) ? right : left;
        }
        IntegerRange both = first.intersection(second);
        if (both == null || !left.hasOneUse() || !right.hasOneUse()) {
            return null;
        }
        return b.icmp(needsBoth ? Predicate.ULE : Predicate.UGT, b.add(left.operand(0), -both.first()), both.span());
    }

    private static @Nullable IntegerRange rangeOf(Instruction test, boolean holds) {
        return IntegerRange.satisfying(
                holds ? test.predicate() : test.predicate().inverse(), (ConstantInt) test.operand(1));
    }

    /** Two values are zero, or not negative, just if their union is. */
    private @Nullable Value onTwoValues(Instruction left, Instruction right, boolean needsBoth) {
        Predicate predicate = left.predicate();
        Value bound = left.operand(1);
        boolean distributes = switch (predicate) {
            case EQ -> needsBoth && Patterns.isZero(bound);
            case NE, SLT -> !needsBoth && Patterns.isZero(bound);
            case SGT -> needsBoth && Patterns.isAllOnes(bound);
            default -> false;
        };
        return distributes && right.predicate() == predicate && right.operand(1) == bound && bound.type() == Type.I32
                ? b.icmp(predicate, b.or(left.operand(0), right.operand(0)), bound)
                : null;
    }
}
