package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the control-flow graph smaller: folds branches whose outcome is known, joins chains of blocks, bypasses empty
 * blocks, and replaces short branches with selects. Loops stay apart from each other, so the lanes that meet at a
 * convergent operation stay the same.
 */
public final class SimplifyControlFlow implements FunctionPass {
    /** Each round walks the function, and nearly all are done after two. */
    private static final int MAX_ROUNDS = 8;

    /** In instructions. A block this short may be moved many times over, as a chain is joined from the bottom. */
    private static final int SHORT_BLOCK = 32;

    @Override
    public void run(Function function) {
        boolean changed = function.blocks().size() > 1 && !function.revisions().isSettled(SimplifyControlFlow.class);
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            changed = false;
            ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
            // Inner branches come first, so that a nest of them collapses in one round.
            for (Block block : order.blocks().reversed()) {
                while (!block.isErased() && simplify(block, order)) {
                    changed = true;
                }
            }
            // Long blocks are joined from the top, so that each instruction moves once.
            for (Block block : order.blocks()) {
                while (!block.isErased() && block.terminator().opcode() == Opcode.BR && absorbSuccessor(block)) {
                    changed = true;
                }
            }
        }
        if (changed) {
            RemoveUnreachableBlocks.remove(function);
        }
        function.revisions().markSettled(SimplifyControlFlow.class);
    }

    private static boolean simplify(Block block, ReversePostOrder order) {
        Instruction terminator = block.terminator();
        Block target = knownTarget(terminator);
        if (target != null) {
            Edges.foldTo(terminator, target);
            return true;
        }
        return switch (terminator.opcode()) {
            case BR -> (isShort(block.successor(0)) && absorbSuccessor(block)) || bypass(block, order);
            case COND_BR -> Speculation.convertToSelects(block) || Speculation.joinConditions(block);
            default -> false;
        };
    }

    private static @Nullable Block knownTarget(Instruction terminator) {
        if (terminator.successorCount() > 0 && terminator.operand(0) instanceof ConstantInt condition) {
            return Patterns.branchTarget(terminator, condition);
        }
        if (terminator.opcode() == Opcode.COND_BR) {
            if (terminator.successor(0) == terminator.successor(1) || isNeverRun(terminator.successor(1))) {
                return terminator.successor(0);
            }
            return isNeverRun(terminator.successor(0)) ? terminator.successor(1) : null;
        }
        return terminator.opcode() == Opcode.SWITCH && terminator.caseCount() == 0 ? terminator.successor(0) : null;
    }

    private static boolean isNeverRun(Block block) {
        return block.first().opcode() == Opcode.UNREACHABLE;
    }

    private static boolean isShort(Block block) {
        Instruction instruction = block.first();
        for (int i = 0; i < SHORT_BLOCK && instruction != null; i++) {
            instruction = instruction.next();
        }
        return instruction == null;
    }

    /** Appends a successor that has no other predecessor. */
    private static boolean absorbSuccessor(Block block) {
        Block successor = block.successor(0);
        if (successor.predecessorCount() != 1 || successor == block) {
            return false;
        }
        for (Instruction phi : successor.phis()) {
            phi.replaceAllUsesWith(
                    phi.operand(0) == phi ? phi.module().constants().poison(phi.type()) : phi.operand(0));
            phi.erase();
        }
        block.terminator().erase();
        block.takeInstructionsFrom(successor.first());
        successor.erase();
        return true;
    }

    /** Sends the predecessors of a block that only branches on straight to its successor. */
    private static boolean bypass(Block block, ReversePostOrder order) {
        Block successor = block.successor(0);
        if (block.firstNonPhi() != block.terminator()
                || block.predecessorCount() == 0
                || !canBypass(block, successor, order)) {
            return false;
        }
        List<Block> predecessors = block.predecessors();
        for (Instruction phi : successor.phis()) {
            Value value = phi.incomingValue(block);
            for (Block predecessor : predecessors) {
                phi.addIncoming(valueFrom(value, block, predecessor), predecessor);
            }
        }
        MetadataNode loopHints = block.terminator().metadata("llvm.loop");
        if (loopHints != null) {
            predecessors.getFirst().terminator().setMetadata("llvm.loop", loopHints);
        }
        block.replaceAllUsesWith(successor);
        block.erase();
        return true;
    }

    private static boolean canBypass(Block block, Block successor, ReversePostOrder order) {
        if (successor.predecessorCount() == 1
                || isHeader(block, order)
                || (block.predecessorCount() > 1 && isHeader(successor, order))) {
            return false;
        }
        for (Instruction phi : block.phis()) {
            if (!onlyFeedsEdge(phi, successor)) {
                return false;
            }
        }
        for (Instruction phi : successor.phis()) {
            Value value = phi.incomingValue(block);
            for (int i = 0; i < block.predecessorCount(); i++) {
                int direct = phi.incomingIndex(block.predecessor(i));
                if (direct >= 0 && phi.operand(direct) != valueFrom(value, block, block.predecessor(i))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a phi is used only by the phis of the successor, on the edge from its own block. */
    private static boolean onlyFeedsEdge(Instruction phi, Block successor) {
        for (Instruction user : phi.users()) {
            if (user.opcode() != Opcode.PHI || user.block() != successor) {
                return false;
            }
            for (int i = 0; i < user.operandCount(); i++) {
                if (user.operand(i) == phi && user.incomingBlock(i) != phi.block()) {
                    return false;
                }
            }
        }
        return true;
    }

    private static Value valueFrom(Value value, Block block, Block predecessor) {
        return value instanceof Instruction phi && phi.block() == block ? phi.incomingValue(predecessor) : value;
    }

    private static boolean isHeader(Block block, ReversePostOrder order) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            if (order.indexOf(block.predecessor(i)) >= order.indexOf(block)) {
                return true;
            }
        }
        return false;
    }
}
