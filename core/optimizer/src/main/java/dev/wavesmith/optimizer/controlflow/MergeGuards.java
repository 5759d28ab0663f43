package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code if (c) A; M; if (c) B} into one {@code if (c) { A; B }}, where {@code M} only computes. Masked loads and
 * stores come in such rows; together they take one branch, and the loads are in flight at once. Each instruction of
 * {@code M} moves to where it is needed: into the guarded block, behind it, or, if both, before the branch.
 */
public final class MergeGuards implements FunctionPass {
    /** What moves behind one guard lies before the next, so this keeps the time linear, and bounds the loads in flight. */
    private static final int MAX_MOVED = 256;

    private static final int INSIDE = 1;
    private static final int BEHIND = 2;
    private static final int BEFORE = INSIDE | BEHIND;

    @Override
    public void run(Function function) {
        for (Block block : RemoveUnreachableBlocks.remove(function).blocks()) {
            Guard first = block.isErased() ? null : Guard.below(block);
            while (first != null && Guard.below(first.join) instanceof Guard second && merge(first, second)) {
                first = Guard.below(block);
            }
        }
    }

    /** A block that runs or is skipped, and the block at which the two ways meet. */
    private record Guard(Instruction branch, int side, Block arm, Block join) {
        static @Nullable Guard below(Block head) {
            Instruction branch = head.terminator();
            for (int side = 0; side < 2 && branch.is(Opcode.COND_BR); side++) {
                Block arm = branch.successor(side);
                Block join = branch.successor(1 - side);
                if (arm.predecessorCount() == 1
                        && arm.terminator().is(Opcode.BR)
                        && arm.successor(0) == join
                        && join.predecessorCount() == 2) {
                    return new Guard(branch, side, arm, join);
                }
            }
            return null;
        }
    }

    private static boolean merge(Guard first, Guard second) {
        if (first.branch.operand(0) != second.branch.operand(0) || first.side != second.side) {
            return false;
        }
        Map<Instruction, Integer> places = places(first.join, second);
        if (places == null) {
            return false;
        }
        Block head = first.branch.block();
        Block middle = first.join;
        for (Instruction phi : second.join.phis()) {
            for (int i = 0; i < 2; i++) {
                Block from = phi.incomingBlock(i) == middle ? head : first.arm;
                phi.setOperand(i, seenFrom(from, phi.operand(i), middle));
                phi.setIncomingBlock(i, from);
            }
        }
        Instruction behind = second.join.firstNonPhi();
        Instruction inside = second.arm.first();
        for (Instruction instruction : middle) {
            if (instruction != second.branch && !instruction.is(Opcode.PHI)) {
                int place = places.getOrDefault(instruction, BEHIND);
                instruction.moveBefore(place == BEFORE ? first.branch : place == INSIDE ? inside : behind);
            }
        }
        moveRecords(second.branch, inside, behind, places);
        for (Instruction instruction : second.arm) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                instruction.setOperand(i, seenFrom(first.arm, instruction.operand(i), middle));
            }
        }
        for (Instruction phi : middle.phis().reversed()) {
            phi.moveBefore(second.join.first());
        }
        second.branch.erase();
        first.branch.setSuccessor(1 - first.side, second.join);
        first.arm.terminator().erase();
        first.arm.takeInstructionsFrom(second.arm.first());
        second.arm.erase();
        middle.erase();
        return true;
    }

    /** The records between the guards have gathered at the branch. What they describe is unknown until it is computed. */
    private static void moveRecords(
            Instruction branch, Instruction inside, Instruction behind, Map<Instruction, Integer> places) {
        List<DebugRecord> unknown = new ArrayList<>();
        List<DebugRecord> known = new ArrayList<>();
        Constants constants = branch.module().constants();
        for (DebugRecord record : branch.debugRecords()) {
            if (record.kind() != DebugRecord.Kind.DECLARE) {
                unknown.add(record.copy(value -> constants.poison(value.type())));
            }
            known.add(record.copy(
                    value -> value instanceof Instruction moved && places.getOrDefault(moved, BEHIND) == INSIDE
                            ? constants.poison(value.type())
                            : value));
        }
        unknown.addAll(inside.debugRecords());
        known.addAll(behind.debugRecords());
        inside.setDebugRecords(unknown);
        behind.setDebugRecords(known);
    }

    private static Value seenFrom(Block predecessor, Value value, Block middle) {
        return value instanceof Instruction phi && phi.is(Opcode.PHI) && phi.block() == middle
                ? phi.incomingValue(predecessor)
                : value;
    }

    /** Where each instruction between two guards is needed; null if one cannot go there. */
    private static @Nullable Map<Instruction, Integer> places(Block middle, Guard second) {
        Map<Instruction, Integer> places = new HashMap<>();
        for (Instruction instruction = second.branch.previous();
                instruction != null;
                instruction = instruction.previous()) {
            int place = 0;
            for (int i = 0; i < instruction.useCount(); i++) {
                place |= placeOf(instruction, instruction.user(i), second, places);
            }
            if (places.size() == MAX_MOVED || !canMove(instruction, place)) {
                return null;
            }
            places.put(instruction, place == 0 ? BEHIND : place);
        }
        return second.arm.first().is(Opcode.PHI) || middle == second.join ? null : places;
    }

    /** A phi serves inside and behind at once, so for one only a use before the branch counts. */
    private static int placeOf(Instruction value, Instruction user, Guard second, Map<Instruction, Integer> places) {
        Integer moved = places.get(user);
        if (value.is(Opcode.PHI)) {
            return moved != null && moved == BEFORE ? BEFORE : 0;
        }
        if (user.is(Opcode.PHI) && user.block() == second.join) {
            return user.incomingValue(value.block()) == value ? BEFORE : INSIDE;
        }
        return moved != null ? moved : user.block() == second.arm ? INSIDE : BEHIND;
    }

    private static boolean canMove(Instruction instruction, int place) {
        if (instruction.is(Opcode.PHI)) {
            return place == 0;
        }
        return instruction.memoryEffect() == MemoryEffect.NONE
                && !(instruction.is(Opcode.CALL) && instruction.hasSideEffects())
                && !instruction.is(Opcode.ALLOCA)
                && switch (place) {
                    case BEFORE -> instruction.isSpeculatable();
                    case INSIDE -> !instruction.isConvergent();
                    default -> true;
                };
    }
}
