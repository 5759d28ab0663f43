package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** The part of {@link Simplifier} that knows the laws of integers, and uses known bits. */
final class IntegerIdentities {
    private final Constants constants;
    private final KnownBits known;

    IntegerIdentities(Constants constants, KnownBits known) {
        this.constants = constants;
        this.known = known;
    }

    /** Whether the first two operands are these, in either order. */
    static boolean hasOperands(Instruction instruction, Value a, Value b) {
        return Patterns.otherOperand(instruction, instruction.opcode(), a) == b;
    }

    @Nullable
    Value binary(Instruction instruction) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        Value result = identity(instruction.opcode(), left, right);
        if (result == null && instruction.opcode().isCommutative()) {
            result = identity(instruction.opcode(), right, left);
        }
        return result != null || !KnownBits.tracks(instruction.type()) ? result : byKnownBits(instruction);
    }

    private @Nullable Value identity(Opcode opcode, Value x, Value y) {
        boolean zero = Patterns.isZero(y) || y instanceof Undefined;
        return switch (opcode) {
            case ADD -> {
                Instruction difference = Patterns.match(x, Opcode.SUB);
                yield zero ? x : difference != null && difference.operand(1) == y ? difference.operand(0) : null;
            }
            case SUB -> zero ? x : subtract(x, y);
            case MUL -> zero ? constants.zero(x.type()) : Patterns.isOne(y) ? x : null;
            case UDIV, SDIV -> Patterns.isOne(y) || Patterns.isZero(x) ? x : null;
            case UREM, SREM -> Patterns.isOne(y) || Patterns.isZero(x) || x == y ? constants.zero(x.type()) : null;
            case SHL, LSHR, ASHR -> zero || Patterns.isZero(x) ? x : shiftBack(opcode, x, y);
            case AND ->
                zero || Patterns.complemented(x) == y
                        ? constants.zero(x.type())
                        : Patterns.isAllOnes(y) ? x : absorb(Opcode.AND, Opcode.OR, x, y);
            case OR ->
                zero
                        ? x
                        : Patterns.isAllOnes(y) || Patterns.complemented(x) == y
                                ? allOnes(x.type())
                                : absorb(Opcode.OR, Opcode.AND, x, y);
            case XOR -> zero ? x : x == y ? constants.zero(x.type()) : Patterns.otherOperand(x, Opcode.XOR, y);
            default -> null;
        };
    }

    private @Nullable Value subtract(Value x, Value y) {
        Instruction difference = Patterns.match(y, Opcode.SUB);
        if (difference != null && difference.operand(0) == x) {
            return difference.operand(1);
        }
        return x == y ? constants.zero(x.type()) : Patterns.otherOperand(x, Opcode.ADD, y);
    }

    /** {@code x & x}, {@code x & (x | z)} and {@code x & (x & z)}, or their duals. */
    private static @Nullable Value absorb(Opcode opcode, Opcode dual, Value x, Value y) {
        if (x == y || Patterns.otherOperand(y, dual, x) != null) {
            return x;
        }
        return Patterns.otherOperand(y, opcode, x) != null ? y : null;
    }

    /** A shift that undoes one that lost no bits. */
    private @Nullable Value shiftBack(Opcode opcode, Value shifted, Value amount) {
        if (!(shifted instanceof Instruction inner)
                || !inner.opcode().isShift()
                || inner.operand(1) != amount
                || (opcode == Opcode.SHL) == (inner.opcode() == Opcode.SHL)) {
            return null;
        }
        Value source = inner.operand(0);
        int count = Patterns.indexBelow(amount, source.type().bits());
        boolean lossless = switch (opcode) {
            case SHL -> inner.has(Flags.EXACT) || (count >= 0 && known.trailingZeros(source) >= count);
            case LSHR -> inner.has(Flags.NUW) || (count >= 0 && known.leadingZeros(source) >= count);
            default -> inner.has(Flags.NSW) || (count >= 0 && known.signBits(source) > count);
        };
        return lossless ? source : null;
    }

    private @Nullable Value byKnownBits(Instruction instruction) {
        BitFacts result = known.of(instruction);
        if (result.isConstant()) {
            return constants.integer(instruction.type(), result.ones());
        }
        Value x = instruction.operand(0);
        Value y = instruction.operand(1);
        return switch (instruction.opcode()) {
            case AND -> isSubset(x, y) ? x : isSubset(y, x) ? y : null;
            case OR -> isSubset(y, x) ? x : isSubset(x, y) ? y : null;
            case ASHR -> known.signBits(x) == result.width() ? x : null;
            case UREM ->
                Long.compareUnsigned(known.of(x).unsignedMaximum(), known.of(y).ones()) < 0 ? x : null;
            default -> null;
        };
    }

    private boolean isSubset(Value part, Value whole) {
        return (known.of(part).unsignedMaximum() & ~known.of(whole).ones()) == 0;
    }

    /** Whether extending the result of a truncation gives its operand back. */
    boolean survives(Instruction trunc, Opcode extension) {
        int bits = trunc.type().scalar().bits();
        return extension == Opcode.ZEXT
                ? trunc.has(Flags.NUW) || known.fitsUnsigned(trunc.operand(0), bits)
                : trunc.has(Flags.NSW) || known.fitsSigned(trunc.operand(0), bits);
    }

    @Nullable
    Value compare(Instruction compare) {
        Predicate predicate = compare.predicate();
        Value left = compare.operand(0);
        Value right = compare.operand(1);
        if (holds(predicate, left, right)) {
            return allOnes(compare.type());
        }
        if (holds(predicate.inverse(), left, right)) {
            return constants.zero(compare.type());
        }
        boolean testsTruth =
                predicate == Predicate.NE ? Patterns.isZero(right) : predicate == Predicate.EQ && Patterns.isOne(right);
        if (testsTruth && left.type() == compare.type()) {
            return left;
        }
        Instruction extension = Patterns.match(left, Opcode.ZEXT);
        return testsTruth && extension != null && extension.operand(0).type() == compare.type()
                ? extension.operand(0)
                : null;
    }

    @Nullable
    Value extremum(Instruction call) {
        Predicate keepsFirst = switch (call.intrinsic()) {
            case SMIN -> Predicate.SLE;
            case SMAX -> Predicate.SGE;
            case UMIN -> Predicate.ULE;
            default -> Predicate.UGE;
        };
        Value first = call.operand(0);
        Value second = call.operand(1);
        return holds(keepsFirst, first, second) ? first : holds(keepsFirst, second, first) ? second : null;
    }

    /** A value as another plus a small constant, by steps that cannot wrap in a way that a predicate would see. */
    private record Offset(Value base, long amount) {
        /** Bounds each comparison. Combining leaves one or two such steps. */
        private static final int MAX_STEPS = 8;

        static Offset of(Value value, Predicate predicate) {
            Value base = value;
            long amount = 0;
            for (int i = 0; i < MAX_STEPS && base instanceof Instruction step; i++) {
                long added = addedBy(step, predicate);
                // Within 16 bits, different sums are different in every type that is taken apart.
                if (added == 0 || added != (short) added || Math.abs(amount + added) > Short.MAX_VALUE) {
                    break;
                }
                amount += added;
                base = step.operand(0);
            }
            return new Offset(base, amount);
        }

        private static long addedBy(Instruction step, Predicate predicate) {
            if (step.is(Opcode.GETELEMENTPTR) && Address.hasConstantIndices(step)) {
                boolean keepsOrder = predicate.isEquality() || (predicate.isUnsigned() && step.has(Flags.INBOUNDS));
                return keepsOrder ? Address.constantOffset(step, step.module().dataLayout()) : 0;
            }
            if (!Patterns.isAddition(step)
                    || !(step.operand(1) instanceof ConstantInt constant)
                    || step.type().bits() < Integer.SIZE) {
                return 0;
            }
            boolean keepsOrder = predicate.isEquality()
                    || (predicate.isSigned()
                            ? step.has(Flags.NSW) || step.is(Opcode.OR)
                            : !constant.isNegative() && (step.has(Flags.NUW) || step.is(Opcode.OR)));
            return keepsOrder ? constant.signedValue() : 0;
        }
    }

    /** Whether a comparison is certain to be true. */
    private boolean holds(Predicate predicate, Value x, Value y) {
        if (x == y) {
            return predicate.holdsFor(0);
        }
        if (x.type().isPointer() || KnownBits.tracks(x.type())) {
            Offset first = Offset.of(x, predicate);
            Offset second = Offset.of(y, predicate);
            if (first.base == second.base) {
                return predicate.holdsFor(Long.compare(first.amount, second.amount));
            }
        }
        if (!KnownBits.tracks(x.type())) {
            return false;
        }
        BitFacts left = known.of(x);
        BitFacts right = known.of(y);
        return switch (predicate) {
            case NE -> ((left.ones() & right.zeros()) | (left.zeros() & right.ones())) != 0;
            case ULT, ULE -> predicate.holdsFor(Long.compareUnsigned(left.unsignedMaximum(), right.ones()));
            case UGT, UGE -> predicate.holdsFor(Long.compareUnsigned(left.ones(), right.unsignedMaximum()));
            case SLT, SLE -> predicate.holdsFor(Long.compare(left.signedMaximum(), right.signedMinimum()));
            case SGT, SGE -> predicate.holdsFor(Long.compare(left.signedMinimum(), right.signedMaximum()));
            default -> false;
        };
    }

    private Constant allOnes(Type type) {
        return constants.splat(type, constants.integer(type.scalar(), -1));
    }
}
