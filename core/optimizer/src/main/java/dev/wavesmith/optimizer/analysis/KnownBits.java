package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ValueRange;

/**
 * Finds which bits of the integers in one function are always clear or set, and how many copies of the sign they have.
 * Answers are computed on demand and kept. They stay right while instructions are added, erased or replaced with equal
 * ones, but not after the function is renumbered. About vectors and integers wider than 64 bits nothing is known.
 */
public final class KnownBits {
    /** Bounds the recursion. Passes ask in program order, so what lies deeper has mostly been answered. */
    private static final int MAX_DEPTH = 12;

    /** More values than this seldom have a bit in common. */
    private static final int MAX_PHI_OPERANDS = 8;

    private final TargetModel target;
    private final Memo<BitFacts> cache = new Memo<>();

    public KnownBits(TargetModel target) {
        this.target = target;
    }

    /** Whether {@link #of} accepts values of this type. */
    public static boolean tracks(Type type) {
        return type.isInteger() && type.bits() <= Long.SIZE;
    }

    void forget() {
        cache.clear();
    }

    public BitFacts of(Value value) {
        return of(value, 0);
    }

    public int leadingZeros(Value value) {
        return tracks(value.type()) ? of(value).leadingZeros() : 0;
    }

    public int trailingZeros(Value value) {
        return tracks(value.type()) ? of(value).trailingZeros() : 0;
    }

    /** How many bits at the top are equal; at least 1. */
    public int signBits(Value value) {
        return tracks(value.type()) ? of(value).signBits() : 1;
    }

    public boolean isNonNegative(Value value) {
        return leadingZeros(value) > 0;
    }

    /** Whether the value is the zero extension of its lowest {@code bits} bits. */
    public boolean fitsUnsigned(Value value, int bits) {
        return value.type().scalar().bits() - leadingZeros(value) <= bits;
    }

    /** Whether the value is the sign extension of its lowest {@code bits} bits. */
    public boolean fitsSigned(Value value, int bits) {
        return value.type().scalar().bits() - signBits(value) < bits;
    }

    /** Whether no bit can be set in both values, so that their sum, union and difference in bits are the same. */
    public boolean areDisjoint(Value first, Value second) {
        return tracks(first.type()) && (of(first).unsignedMaximum() & of(second).unsignedMaximum()) == 0;
    }

    /** Which of {@code nuw}, {@code nsw} and {@code disjoint} follow for a tracked binary operation from its operands. */
    public int provenFlags(Instruction operation) {
        BitFacts left = of(operation.operand(0));
        BitFacts right = of(operation.operand(1));
        int width = left.width();
        return switch (operation.opcode()) {
            case OR -> (left.unsignedMaximum() & right.unsignedMaximum()) == 0 ? Flags.DISJOINT : 0;
            case ADD ->
                wrapFlags(left.isNonNegative() && right.isNonNegative(), left.signBits() > 1 && right.signBits() > 1);
            case SUB ->
                wrapFlags(
                        Long.compareUnsigned(left.ones(), right.unsignedMaximum()) >= 0,
                        (left.signBits() > 1 && right.signBits() > 1)
                                || (left.isNonNegative() && right.isNonNegative()));
            case MUL ->
                wrapFlags(
                        left.leadingZeros() + right.leadingZeros() >= width,
                        left.signBits() + right.signBits() > width + 1);
            case SHL ->
                right.isNonNegative()
                        ? wrapFlags(
                                left.leadingZeros() >= right.unsignedMaximum(),
                                left.signBits() > right.unsignedMaximum())
                        : 0;
            default -> 0;
        };
    }

    private static int wrapFlags(boolean fitsUnsigned, boolean fitsSigned) {
        return (fitsUnsigned ? Flags.NUW : 0) | (fitsSigned ? Flags.NSW : 0);
    }

    private BitFacts of(Value value, int depth) {
        int width = value.type().bits();
        if (value instanceof ConstantInt constant) {
            return BitFacts.of(width, constant.signedValue());
        }
        if (value instanceof Argument argument) {
            return withRange(BitFacts.unknown(width), argument.attributes());
        }
        if (!(value instanceof Instruction instruction)) {
            return BitFacts.unknown(width);
        }
        BitFacts bits = cache.get(instruction);
        if (bits == null) {
            if (depth >= MAX_DEPTH || instruction.isErased()) {
                return BitFacts.unknown(width);
            }
            bits = compute(instruction, width, depth + 1);
            cache.put(instruction, bits);
        }
        return bits;
    }

    private BitFacts compute(Instruction instruction, int width, int depth) {
        Opcode opcode = instruction.opcode();
        if (opcode.isIntegerBinary()) {
            return binary(instruction, of(instruction.operand(0), depth), of(instruction.operand(1), depth));
        }
        return switch (opcode) {
            case ZEXT -> {
                BitFacts source = of(instruction.operand(0), depth);
                yield (instruction.has(Flags.NNEG) ? source.nonNegative() : source).zeroExtend(width);
            }
            case SEXT, TRUNC ->
                tracks(instruction.operand(0).type())
                        ? of(instruction.operand(0), depth).resize(width)
                        : BitFacts.unknown(width);
            case SELECT -> of(instruction.operand(1), depth).either(of(instruction.operand(2), depth));
            case PHI -> phi(instruction, width, depth);
            case LOAD -> fromMetadata(instruction, width);
            case CALL ->
                withRange(
                                call(instruction, width, depth),
                                instruction.attributeList().result())
                        .both(fromMetadata(instruction, width));
            default -> BitFacts.unknown(width);
        };
    }

    private static BitFacts binary(Instruction instruction, BitFacts left, BitFacts right) {
        boolean staysNonNegative = instruction.has(Flags.NSW) && left.isNonNegative() && right.isNonNegative();
        BitFacts unknown = BitFacts.unknown(left.width());
        return switch (instruction.opcode()) {
            case AND -> left.and(right);
            case OR -> left.or(right);
            case XOR -> left.xor(right);
            case ADD -> staysNonNegative ? left.add(right, 0).nonNegative() : left.add(right, 0);
            case SUB -> left.add(right.not(), 1).atMost(instruction.has(Flags.NUW) ? left.unsignedMaximum() : -1);
            case MUL -> staysNonNegative ? left.multiply(right).nonNegative() : left.multiply(right);
            case SHL ->
                staysNonNegative ? shift(Opcode.SHL, left, right).nonNegative() : shift(Opcode.SHL, left, right);
            case LSHR, ASHR -> shift(instruction.opcode(), left, right);
            case UDIV ->
                unknown.atMost(Long.divideUnsigned(left.unsignedMaximum(), right.ones() == 0 ? 1 : right.ones()));
            case UREM -> unknown.atMost(left.unsignedMaximum()).atMost(right.unsignedMaximum());
            case SDIV ->
                new BitFacts(
                        left.width(),
                        0,
                        0,
                        left.signBits()
                                + (right.isNonNegative()
                                        ? Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(right.ones()))
                                        : -1));
            default -> {
                int signBits = right.isNonNegative() && right.unsignedMaximum() > 0
                        ? BitFacts.of(left.width(), right.unsignedMaximum() - 1).signBits()
                        : right.signBits();
                BitFacts remainder = new BitFacts(left.width(), 0, 0, Math.max(left.signBits(), signBits));
                yield left.isNonNegative()
                        ? remainder
                                .atMost(left.unsignedMaximum())
                                .atMost(BitFacts.mask(left.width() - remainder.signBits()))
                        : remainder;
            }
        };
    }

    private static BitFacts shift(Opcode opcode, BitFacts value, BitFacts amount) {
        int width = value.width();
        if (Long.compareUnsigned(amount.ones(), width) >= 0) {
            return BitFacts.unknown(width);
        }
        int least = (int) amount.ones();
        int most =
                Long.compareUnsigned(amount.unsignedMaximum(), width) < 0 ? (int) amount.unsignedMaximum() : width - 1;
        if (opcode == Opcode.SHL) {

            long zeros =
                    BitFacts.mask(value.trailingZeros() + least) | ~BitFacts.mask(width - value.leadingZeros() + most);
            return least == most ? value.shiftLeft(least) : new BitFacts(width, zeros, 0, value.signBits() - most);
        }
        BitFacts nearest = opcode == Opcode.LSHR ? value.shiftRight(least) : value.shiftRightSigned(least);
        int signBits = opcode == Opcode.LSHR ? 1 : nearest.signBits();
        return least == most
                ? nearest
                : new BitFacts(width, ~BitFacts.covering(nearest.unsignedMaximum()), 0, signBits);
    }

    private BitFacts phi(Instruction phi, int width, int depth) {
        // Whatever a cycle through this phi asks about it finds this entry.
        cache.put(phi, BitFacts.unknown(width));
        if (phi.operandCount() == 0 || phi.operandCount() > MAX_PHI_OPERANDS) {
            return BitFacts.unknown(width);
        }
        for (int i = 0; i < 2 && phi.operandCount() == 2; i++) {
            if (phi.operand(i) instanceof Instruction next && next.opcode() == Opcode.ADD && next.operand(0) == phi) {
                BitFacts start = of(phi.operand(1 - i), depth);
                BitFacts step = of(next.operand(1), depth);
                BitFacts counter =
                        new BitFacts(width, BitFacts.mask(Math.min(start.trailingZeros(), step.trailingZeros())), 0, 1);
                return next.has(Flags.NSW) && start.isNonNegative() && step.isNonNegative()
                        ? counter.nonNegative()
                        : counter;
            }
        }
        BitFacts merged = of(phi.operand(0), depth);
        for (int i = 1; i < phi.operandCount(); i++) {
            merged = merged.either(of(phi.operand(i), depth));
        }
        return merged;
    }

    private BitFacts call(Instruction call, int width, int depth) {
        Intrinsic intrinsic = call.intrinsic();
        return switch (intrinsic) {
            case CTLZ, CTTZ, CTPOP -> BitFacts.unknown(width).atMost(width);
            case UMIN, UMAX, SMIN, SMAX -> extremum(call, of(call.operand(0), depth), of(call.operand(1), depth));
            case ABS ->
                call.operand(1) instanceof ConstantInt minimumIsPoison && minimumIsPoison.isOne()
                        ? BitFacts.unknown(width).nonNegative()
                        : BitFacts.unknown(width);
            case NONE -> {
                Function callee = call.calledFunction();
                yield callee != null
                        ? withRange(
                                BitFacts.unknown(width), callee.attributeList().result())
                        : BitFacts.unknown(width);
            }
            default -> new BitFacts(width, target.knownZeroBits(call), 0, 1);
        };
    }

    private static BitFacts extremum(Instruction call, BitFacts left, BitFacts right) {
        BitFacts either = left.either(right);
        return switch (call.intrinsic()) {
            case UMIN -> either.atMost(left.unsignedMaximum()).atMost(right.unsignedMaximum());
            case SMAX ->
                either.both(BitFacts.between(
                        left.width(),
                        Math.max(left.signedMinimum(), right.signedMinimum()),
                        Math.max(left.signedMaximum(), right.signedMaximum())));
            case SMIN ->
                either.both(BitFacts.between(
                        left.width(),
                        Math.min(left.signedMinimum(), right.signedMinimum()),
                        Math.min(left.signedMaximum(), right.signedMaximum())));
            default -> either;
        };
    }

    private static BitFacts fromMetadata(Instruction instruction, int width) {
        MetadataNode ranges = instruction.metadata("range");
        if (ranges == null || ranges.operandCount() < 2) {
            return BitFacts.unknown(width);
        }
        BitFacts bits = BitFacts.between(width, ranges.integer(0, 0), ranges.integer(1, 0) - 1);
        for (int i = 2; i + 1 < ranges.operandCount(); i += 2) {
            bits = bits.either(BitFacts.between(width, ranges.integer(i, 0), ranges.integer(i + 1, 0) - 1));
        }
        return bits;
    }

    private static BitFacts withRange(BitFacts bits, AttributeSet attributes) {
        ValueRange range = attributes.range();
        return range == null ? bits : bits.both(BitFacts.between(bits.width(), range.first(), range.last()));
    }
}
