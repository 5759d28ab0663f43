package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Writes arithmetic, comparisons and conversions on {@code i1}, and on vectors of it, as logic and selects. */
public final class BooleanArithmetic implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isIntegerBinary() || opcode.isCast() || opcode == Opcode.ICMP;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        Type type = instruction.type();
        if (type.scalar() == Type.I1 && (instruction.is(Opcode.FPTOSI) || instruction.is(Opcode.FPTOUI))) {
            return b.trunc(b.fptosi(instruction.operand(0), type.withScalar(Type.I32)), type);
        }
        if (instruction.operandCount() == 0 || instruction.operand(0).type().scalar() != Type.I1) {
            return null;
        }
        Value left = instruction.operand(0);
        return switch (instruction.opcode()) {
            case ADD, SUB -> b.xor(left, instruction.operand(1));
            case MUL -> b.and(left, instruction.operand(1));
            // Only one right operand is defined: 0 for a shift, and 1 for a division.
            case SHL, LSHR, ASHR, UDIV, SDIV -> left;
            case UREM, SREM -> b.zero(type);
            case ICMP -> compare(b, instruction.predicate(), left, instruction.operand(1));
            case UITOFP -> b.select(left, b.floating(type, 1), b.zero(type));
            case SITOFP -> b.select(left, b.floating(type, -1), b.zero(type));
            default -> null;
        };
    }

    /** As a signed number, true is -1. */
    private static Value compare(Builder b, Predicate predicate, Value left, Value right) {
        return switch (predicate) {
            case EQ -> b.not(b.xor(left, right));
            case UGT, SLT -> b.and(left, b.not(right));
            case UGE, SLE -> b.or(left, b.not(right));
            case ULT, SGT -> b.and(b.not(left), right);
            case ULE, SGE -> b.or(b.not(left), right);
            default -> b.xor(left, right);
        };
    }
}
