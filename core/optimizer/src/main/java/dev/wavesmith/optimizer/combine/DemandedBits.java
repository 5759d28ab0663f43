package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/**
 * Where a mask, a shift or a truncation ignores some bits of its operand, drops the work that only makes those bits.
 * This removes most of the masks and extensions that promoting narrow integers leaves.
 */
final class DemandedBits {
    /** Nothing is remembered, so a question may visit two to this many operations. */
    private static final int MAX_DEPTH = 5;

    private final KnownBits known;
    private final Constants constants;

    DemandedBits(CombineContext context) {
        this.known = context.known;
        this.constants = context.builder.constants();
    }

    /** Returns the instruction if its first operand was replaced. */
    @Nullable
    Value simplifyOperand(Instruction root) {
        long all = BitFacts.mask(root.type().bits());
        long demanded = demandedOf(root, 0, all);
        Value operand = root.operand(0);
        Value simpler =
                demanded == BitFacts.mask(operand.type().bits()) ? operand : simplify(operand, demanded, true, 0);
        if (simpler == operand) {
            return null;
        }
        root.setOperand(0, simpler);
        return root.setFlags(0);
    }

    /** The bits of an operand on which the demanded bits of the result depend. */
    private static long demandedOf(Instruction instruction, int operand, long demanded) {
        int width = instruction.operand(operand).type().bits();
        long all = BitFacts.mask(width);
        Opcode opcode = instruction.opcode();
        int amount = opcode.isShift() && operand == 0 ? Patterns.shiftAmount(instruction, opcode) : -1;
        return all
                & switch (opcode) {
                    case AND ->
                        operand == 0 && instruction.operand(1) instanceof ConstantInt mask
                                ? demanded & mask.signedValue()
                                : demanded;
                    case OR, XOR, TRUNC -> demanded;
                    case SELECT -> operand == 0 ? all : demanded;
                    case ADD, SUB, MUL -> BitFacts.covering(demanded);
                    case SHL -> amount >= 0 ? demanded >>> amount : operand == 0 ? BitFacts.covering(demanded) : all;
                    case LSHR -> amount >= 0 ? demanded << amount : all;
                    case ASHR ->
                        amount >= 0
                                ? demanded << amount | ((demanded & ~(all >>> amount)) != 0 ? 1L << (width - 1) : 0)
                                : all;
                    default -> all;
                };
    }

    /** A value with the same demanded bits. Only one that has no other user is {@code rewritable}, to a copy. */
    private Value simplify(Value value, long demanded, boolean rewritable, int depth) {
        if (!(value instanceof Instruction instruction) || depth >= MAX_DEPTH) {
            return value;
        }
        BitFacts bits = known.of(value);
        if ((demanded & ~(bits.zeros() | bits.ones())) == 0) {
            return constants.integer(value.type(), bits.ones());
        }
        boolean exclusive = rewritable && instruction.hasOneUse();
        Value bypassed = bypass(instruction, demanded);
        if (bypassed != null) {
            return simplify(bypassed, demanded, exclusive, depth + 1);
        }
        Opcode opcode = instruction.opcode();
        if (!exclusive || !(opcode.isIntegerBinary() || opcode == Opcode.SELECT)) {
            return value;
        }
        int amount = Patterns.shiftAmount(instruction, Opcode.ASHR);
        if (amount > 0 && demanded >>> (bits.width() - amount) == 0) {
            return Builder.before(instruction).lshr(instruction.operand(0), instruction.operand(1));
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            long needed = demandedOf(instruction, i, demanded);
            Value simpler = needed == BitFacts.mask(operand.type().bits())
                    ? operand
                    : simplify(operand, needed, true, depth + 1);
            if (simpler != operand) {
                Instruction copy = instruction.copy().setFlags(0);
                copy.setOperand(i, simpler);
                return Builder.before(instruction).insert(copy);
            }
        }
        return value;
    }

    /** An earlier value from which the instruction differs only in bits that are not demanded. */
    private @Nullable Value bypass(Instruction instruction, long demanded) {
        Opcode opcode = instruction.opcode();
        if (opcode.isShift()) {
            return bypassShifts(instruction, demanded);
        }
        if (opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
            // A whole word is better extended: that frees the other half.
            Instruction trunc = Patterns.match(instruction.operand(0), Opcode.TRUNC);
            return trunc != null
                            && trunc.type() != Type.I32
                            && trunc.operand(0).type() == instruction.type()
                            && demanded >>> trunc.type().bits() == 0
                    ? trunc.operand(0)
                    : null;
        }
        for (int kept = 0; kept < 2 && opcode.isIntegerBinary(); kept++) {
            BitFacts own = known.of(instruction.operand(kept));
            BitFacts other = known.of(instruction.operand(1 - kept));
            long changed = switch (opcode) {
                case AND -> ~other.ones() & ~own.zeros();
                case OR -> ~other.zeros() & ~own.ones();
                case XOR -> ~other.zeros();
                case ADD -> ~BitFacts.mask(other.trailingZeros());
                case SUB -> kept == 0 ? ~BitFacts.mask(other.trailingZeros()) : -1;
                default -> -1;
            };
            if ((changed & demanded) == 0) {
                return instruction.operand(kept);
            }
        }
        return null;
    }

    /** Two opposite shifts by one amount change only the bits that the first pushed out. */
    private static @Nullable Value bypassShifts(Instruction shift, long demanded) {
        int amount = Patterns.shiftAmount(shift, shift.opcode());
        if (amount <= 0
                || !(shift.operand(0) instanceof Instruction inner)
                || !inner.opcode().isShift()
                || inner.operand(1) != shift.operand(1)
                || (inner.opcode() == Opcode.SHL) == (shift.opcode() == Opcode.SHL)) {
            return null;
        }
        long lost = shift.opcode() == Opcode.SHL
                ? BitFacts.mask(amount)
                : ~BitFacts.mask(shift.type().bits() - amount);
        return (demanded & lost) == 0 ? inner.operand(0) : null;
    }
}
