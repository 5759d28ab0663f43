package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Costs;
import java.util.List;

/**
 * Removes branches around a few cheap instructions by always running them. On a GPU a branch costs several instructions
 * of its own, and a wave whose lanes disagree runs both sides anyway.
 */
final class Speculation {
    /** About what a divergent branch costs, in the units of {@link Costs}. */
    private static final int BRANCH_COST = 6;

    /** The most that may be computed only to evaluate a second condition early. */
    private static final int CONDITION_COST = 3;

    private Speculation() {}

    /** Flattens a diamond or a triangle below a block that ends in a conditional branch. */
    static boolean convertToSelects(Block head) {
        Block ifTrue = head.successor(0);
        Block ifFalse = head.successor(1);
        Block join = isArm(ifTrue) ? ifTrue.successor(0) : ifTrue;
        if (join == head || join != (isArm(ifFalse) ? ifFalse.successor(0) : ifFalse)) {
            return false;
        }
        Block trueSource = ifTrue == join ? head : ifTrue;
        Block falseSource = ifFalse == join ? head : ifFalse;
        int budget = trueSource == head || falseSource == head ? BRANCH_COST : 2 * BRANCH_COST;
        int cost = (trueSource == head ? 0 : cost(ifTrue, budget)) + (falseSource == head ? 0 : cost(ifFalse, budget));
        if (cost > budget || selectCost(join, trueSource, falseSource) > 2 * budget - cost) {
            return false;
        }
        Instruction branch = head.terminator();
        for (Block arm : List.of(trueSource, falseSource)) {
            if (arm != head) {
                hoist(arm, branch);
            }
        }
        for (Instruction phi : join.phis()) {
            Value value = select(branch, phi, phi.incomingValue(trueSource), phi.incomingValue(falseSource));
            phi.setOperand(phi.incomingIndex(trueSource), value);
            phi.setOperand(phi.incomingIndex(falseSource), value);
        }
        if (trueSource != head && falseSource != head) {
            Edges.copyPhiEntries(join, trueSource, head);
            Builder.after(branch).br(join);
            branch.erase();
        } else {
            Edges.foldTo(branch, join);
        }
        for (Block arm : List.of(trueSource, falseSource)) {
            if (arm != head) {
                arm.erase();
            }
        }
        return true;
    }

    /** Turns {@code if (a) if (b) X} into {@code if (a && b) X}, and likewise for {@code ||}. */
    static boolean joinConditions(Block head) {
        for (int side = 0; side < 2; side++) {
            Block inner = head.successor(side);
            Block shared = head.successor(1 - side);
            if (inner != head
                    && inner.predecessorCount() == 1
                    && inner.terminator().opcode() == Opcode.COND_BR
                    && (inner.successor(0) == shared) != (inner.successor(1) == shared)
                    && cost(inner, CONDITION_COST) + selectCost(shared, head, inner) <= CONDITION_COST) {
                joinConditions(head, side, inner, shared);
                return true;
            }
        }
        return false;
    }

    private static void joinConditions(Block head, int side, Block inner, Block shared) {
        Instruction branch = head.terminator();
        Instruction innerBranch = inner.terminator();
        hoist(inner, branch);
        for (Instruction phi : shared.phis()) {
            Value viaInner = phi.incomingValue(inner);
            Value direct = phi.incomingValue(head);
            phi.setOperand(
                    phi.incomingIndex(head),
                    side == 0 ? select(branch, phi, viaInner, direct) : select(branch, phi, direct, viaInner));
        }
        boolean sharedIfTrue = inner.successor(0) == shared;
        Block other = inner.successor(sharedIfTrue ? 1 : 0);
        Builder b = Builder.before(branch);
        Value second = sharedIfTrue == (side == 1) ? innerBranch.operand(0) : b.not(innerBranch.operand(0));
        // A select, unlike and/or, hides a second condition that is poison when it would not have been evaluated.
        branch.setOperand(
                0,
                side == 0
                        ? b.select(branch.operand(0), second, b.bool(false))
                        : b.select(branch.operand(0), b.bool(true), second));
        branch.setSuccessor(side, other);
        branch.setAttachments(innerBranch.attachments());
        Edges.copyPhiEntries(other, inner, head);
        inner.erase();
    }

    private static boolean isArm(Block block) {
        return block.predecessorCount() == 1 && block.terminator().opcode() == Opcode.BR;
    }

    /** The cost of running a block's instructions; above the budget if they may not be speculated. */
    private static int cost(Block block, int budget) {
        int cost = 0;
        for (Instruction instruction = block.first();
                instruction != null && instruction != block.last() && cost <= budget;
                instruction = instruction.next()) {
            cost += instruction.isSpeculatable() ? Costs.of(instruction) : budget + 1;
        }
        return cost;
    }

    private static int selectCost(Block join, Block first, Block second) {
        int cost = 0;
        for (Instruction phi : join.phis()) {
            cost += phi.incomingValue(first) == phi.incomingValue(second) ? 0 : Costs.registers(phi.type());
        }
        return cost;
    }

    private static void hoist(Block block, Instruction before) {
        for (Instruction instruction : block) {
            if (instruction != block.last()) {
                instruction.moveBefore(before);
            }
        }
    }

    private static Value select(Instruction branch, Instruction phi, Value ifTrue, Value ifFalse) {
        if (ifTrue == ifFalse) {
            return ifTrue;
        }
        Instruction select = Builder.before(branch).select(branch.operand(0), ifTrue, ifFalse);
        return select.setFlags(phi.flags());
    }
}
