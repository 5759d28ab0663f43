package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A hash set of instructions, in which two are equal if they do the same to the same operands. */
final class ExpressionTable {
    private final @Nullable Instruction[] slots;

    ExpressionTable(int capacity) {
        slots = new Instruction[Integer.highestOneBit(capacity + capacity / 2 + 1) * 2];
    }

    /** Where an equal instruction is, or else where this one belongs. */
    int slotOf(Instruction instruction) {
        int slot = hash(instruction) & (slots.length - 1);
        for (Instruction held = slots[slot]; held != null && !areEqual(held, instruction); held = slots[slot]) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    @Nullable
    Instruction get(int slot) {
        return slots[slot];
    }

    void set(int slot, Instruction instruction) {
        slots[slot] = instruction;
    }

    /** Does not depend on the order of the first two operands. */
    private static int hash(Instruction instruction) {
        int hash = instruction.opcode().hashCode();
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            int code = (operand instanceof LocalValue local ? local.id() + 1 : operand.hashCode()) * 0x9E3779B9;
            hash = (i < 2 ? hash : hash * 31) + (code ^ (code >>> 15));
        }
        if (instruction.opcode() == Opcode.PHI) {
            hash += instruction.block().id();
        }
        hash *= 0x9E3779B9;
        return hash ^ (hash >>> 16);
    }

    private static boolean areEqual(Instruction a, Instruction b) {
        if (a.opcode() != b.opcode() || a.type() != b.type() || a.operandCount() != b.operandCount()) {
            return false;
        }
        for (int i = 2; i < a.operandCount(); i++) {
            if (a.operand(i) != b.operand(i)) {
                return false;
            }
        }
        int count = a.operandCount();
        boolean straight = count == 0 || (a.operand(0) == b.operand(0) && (count == 1 || a.operand(1) == b.operand(1)));
        boolean crossed = count >= 2 && a.operand(0) == b.operand(1) && a.operand(1) == b.operand(0);
        return switch (a.opcode()) {
            case ICMP, FCMP ->
                (straight && a.predicate() == b.predicate())
                        || (crossed && a.predicate() == b.predicate().swapped());
            case GETELEMENTPTR -> straight && a.sourceType() == b.sourceType();
            case SHUFFLEVECTOR, EXTRACTVALUE, INSERTVALUE -> straight && Arrays.equals(a.indices(), b.indices());
            case PHI -> straight && haveSameEdges(a, b);
            case CALL -> straight || (crossed && a.intrinsic().isCommutative());
            default -> straight || (crossed && a.opcode().isCommutative());
        };
    }

    private static boolean haveSameEdges(Instruction a, Instruction b) {
        for (int i = 0; i < a.operandCount(); i++) {
            if (a.incomingBlock(i) != b.incomingBlock(i)) {
                return false;
            }
        }
        return a.block() == b.block();
    }
}
