package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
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

/** Addition, subtraction, multiplication and division of scalar integers. */
final class ArithmeticRules {
    private static final int NO_WRAP = Flags.NUW | Flags.NSW;

    private final Builder b;
    private final KnownBits known;
    private final boolean isLegalized;

    ArithmeticRules(CombineContext context) {
        this.b = context.builder;
        this.known = context.known;
        this.isLegalized = context.isLegalized;
    }

    @Nullable
    Value apply(Instruction instruction) {
        Value x = instruction.operand(0);
        Value y = instruction.operand(1);
        if (instruction.type() == Type.I1) {
            return instruction.opcode().isDivision()
                    ? null
                    : instruction.opcode() == Opcode.MUL ? b.and(x, y) : b.xor(x, y);
        }
        return switch (instruction.opcode()) {
            case ADD -> {
                Value sum = y instanceof ConstantInt constant ? addConstant(instruction, x, constant) : add(x, y);
                yield sum == null && !isLegalized && known.areDisjoint(x, y)
                        ? b.or(x, y).setFlags(Flags.DISJOINT)
                        : sum;
            }
            case SUB -> subtract(instruction, x, y);
            case MUL ->
                y instanceof ConstantInt constant ? multiply(instruction, x, constant) : multiplyByCondition(x, y);
            default -> divide(instruction, x, y);
        };
    }

    private @Nullable Value addConstant(Instruction add, Value x, ConstantInt constant) {
        if (!(x instanceof Instruction inner)) {
            return null;
        }
        if (Patterns.isAddition(inner) && inner.operand(1) instanceof ConstantInt first) {
            ConstantInt sum = b.constants().integer(add.type(), first.signedValue() + constant.signedValue());
            boolean overflows = first.isNegative() == constant.isNegative() && sum.isNegative() != first.isNegative();
            int flags = add.flags() & (inner.opcode() == Opcode.OR ? NO_WRAP : inner.flags());
            return b.add(inner.operand(0), sum).setFlags(overflows ? flags & ~Flags.NSW : flags);
        }
        if (inner.opcode() == Opcode.SUB && inner.operand(0) instanceof ConstantInt first) {
            return b.sub(b.constant(add.type(), first.signedValue() + constant.signedValue()), inner.operand(1));
        }
        Value complemented = Patterns.complemented(x);
        return complemented == null ? null : b.sub(b.constant(add.type(), constant.signedValue() - 1), complemented);
    }

    private @Nullable Value add(Value x, Value y) {
        Value negatedRight = Patterns.negated(y);
        if (negatedRight != null) {
            return b.sub(x, negatedRight);
        }
        Value negatedLeft = Patterns.negated(x);
        return negatedLeft == null ? null : b.sub(y, negatedLeft);
    }

    private @Nullable Value subtract(Instruction sub, Value x, Value y) {
        if (y instanceof ConstantInt constant) {
            Constant negative = b.constant(sub.type(), -constant.signedValue());
            return b.add(x, negative).setFlags(negative == constant ? 0 : sub.flags() & Flags.NSW);
        }
        Value negated = Patterns.negated(y);
        if (negated != null) {
            return b.add(x, negated);
        }
        Instruction inner = Patterns.matchSingleUse(y, Opcode.SUB);
        if (inner != null && Patterns.isZero(x)) {
            return b.sub(inner.operand(1), inner.operand(0));
        }
        Instruction sum = Patterns.match(y, Opcode.ADD);
        if (sum != null && x instanceof ConstantInt first && sum.operand(1) instanceof ConstantInt second) {
            return b.sub(b.constant(sub.type(), first.signedValue() - second.signedValue()), sum.operand(0));
        }
        return null;
    }

    private @Nullable Value multiply(Instruction mul, Value x, ConstantInt factor) {
        int shift = Patterns.exactLog2(factor);
        if (shift >= 0) {
            return b.shl(x, shift).setFlags(mul.flags() & (factor.isNegative() ? Flags.NUW : NO_WRAP));
        }
        if (factor.isAllOnes()) {
            return b.neg(x);
        }
        if (x instanceof Instruction inner && inner.hasOneUse()) {
            if (inner.opcode() == Opcode.MUL && inner.operand(1) instanceof ConstantInt first) {
                return b.mul(inner.operand(0), first.signedValue() * factor.signedValue());
            }
            int amount = Patterns.shiftAmount(inner, Opcode.SHL);
            if (amount >= 0) {
                return b.mul(inner.operand(0), factor.signedValue() << amount);
            }
        }
        return multiplyByCondition(x, factor);
    }

    private @Nullable Value multiplyByCondition(Value x, Value y) {
        for (int side = 0; side < 2; side++) {
            if (Patterns.match(side == 0 ? x : y, Opcode.ZEXT) instanceof Instruction bit
                    && bit.operand(0).type() == Type.I1) {
                return b.select(bit.operand(0), side == 0 ? y : x, b.zero(x.type()));
            }
        }
        return null;
    }

    private @Nullable Value divide(Instruction division, Value x, Value y) {
        int shift = Patterns.exactLog2(y);
        Opcode opcode = division.opcode();
        if (opcode == Opcode.SDIV || opcode == Opcode.SREM) {
            if (known.isNonNegative(y) && known.isNonNegative(x)) {
                return b.binary(opcode == Opcode.SDIV ? Opcode.UDIV : Opcode.UREM, x, y)
                        .setFlags(division.flags());
            }
            return shift >= 0 && division.has(Flags.EXACT) && known.isNonNegative(y)
                    ? b.ashr(x, shift).setFlags(Flags.EXACT)
                    : null;
        }
        Instruction power = Patterns.match(y, Opcode.SHL);
        if (power != null && Patterns.isOne(power.operand(0))) {
            return opcode == Opcode.UDIV ? b.lshr(x, power.operand(1)) : b.and(x, b.add(y, -1));
        }
        if (shift < 0) {
            return null;
        }
        return opcode == Opcode.UDIV ? b.lshr(x, shift).setFlags(division.flags()) : b.and(x, BitFacts.mask(shift));
    }
}
