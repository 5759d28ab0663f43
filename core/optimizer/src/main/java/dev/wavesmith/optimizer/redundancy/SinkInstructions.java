package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.TargetModel;
import org.jspecify.annotations.Nullable;

/**
 * Moves pure values and some loads down to the last block that dominates all their uses, within the same loop, so
 * that paths which do not need them skip them. Then puts what selection folds into its user next to that user: a
 * constant offset next to each access, and a comparison next to its branch.
 */
public record SinkInstructions(TargetModel target) implements FunctionPass {
    @Override
    public void run(Function function) {
        if (function.blocks().size() == 1) {
            return;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        LoopForest forest = ControlFlow.of(function).loops();
        if (forest.isIrreducible()) {
            return;
        }
        Analyses analyses = Analyses.of(function, target);
        @Nullable Block[] phiUses = phiUses(function, dominators);
        for (Block block : dominators.order().blocks().reversed()) {
            Instruction instruction = block.terminator().previous();
            while (instruction != null && instruction.opcode() != Opcode.PHI) {
                Instruction previous = instruction.previous();
                if (instruction.opcode() == Opcode.GETELEMENTPTR && Address.hasConstantIndices(instruction)) {
                    copyToAccesses(instruction, forest);
                }
                Block destination =
                        instruction.isErased() ? block : destination(instruction, phiUses, dominators, forest);
                if (destination != block && canSink(instruction, destination, analyses)) {
                    instruction.moveBefore(destination.firstNonPhi());
                }
                instruction = previous;
            }
        }
        for (Block block : dominators.order().blocks()) {
            Instruction branch = block.terminator();
            if (branch.opcode() == Opcode.COND_BR
                    && branch.operand(0) instanceof Instruction compare
                    && compare.opcode().isCompare()
                    && compare.hasOneUse()
                    && compare.block() == block) {
                compare.moveBefore(branch);
            }
        }
    }

    /**
     * A tile that is read from the work-group's memory takes many registers and arrives soon, so it is read where it is used.
     * Any other load is better started early.
     */
    private boolean canSink(Instruction instruction, Block destination, Analyses analyses) {
        if (!instruction.is(Opcode.LOAD) || !instruction.isSimple()) {
            return instruction.isSpeculatable();
        }
        return analyses.aliases().isInvariant(instruction)
                || (target.addressSpaces(instruction.module()).region(instruction.pointer())
                                == AddressSpaces.Region.LOCAL
                        && analyses.memory().isUnwrittenUntil(instruction, destination));
    }

    /** By value id, the deepest block that dominates all the edges on which phis take the value. */
    private static @Nullable Block[] phiUses(Function function, DominatorTree dominators) {
        @Nullable Block[] common = new Block[function.valueIdBound()];
        for (Block block : function.blocks()) {
            for (Instruction phi = block.first(); phi != null && phi.opcode() == Opcode.PHI; phi = phi.next()) {
                for (int i = 0; i < phi.operandCount(); i++) {
                    if (phi.operand(i) instanceof Instruction value) {
                        common[value.id()] = meet(common[value.id()], phi.incomingBlock(i), dominators);
                    }
                }
            }
        }
        return common;
    }

    private static Block destination(
            Instruction instruction, @Nullable Block[] phiUses, DominatorTree dominators, LoopForest forest) {
        Block home = instruction.block();
        Block common = instruction.id() < phiUses.length ? phiUses[instruction.id()] : null;
        for (int i = 0; i < instruction.useCount() && common != home; i++) {
            Instruction user = instruction.user(i);
            if (user.opcode() != Opcode.PHI) {
                common = user.block() == home ? home : meet(common, user.block(), dominators);
            }
        }
        while (common != null && common != home && forest.loopOf(common) != forest.loopOf(home)) {
            common = dominators.immediateDominator(common);
        }
        return common == null ? home : common;
    }

    private static @Nullable Block meet(@Nullable Block common, Block block, DominatorTree dominators) {
        if (!dominators.isReachable(block)) {
            return common;
        }
        return common == null ? block : dominators.commonDominator(common, block);
    }

    private static void copyToAccesses(Instruction gep, LoopForest forest) {
        Loop loop = forest.loopOf(gep.block());
        for (Instruction user : gep.users()) {
            if (user.block() != gep.block()
                    && user.opcode().isMemoryAccess()
                    && user.pointer() == gep
                    && (loop == null || loop.contains(user.block()))) {
                user.setOperand(user.pointerIndex(), Builder.before(user).insert(gep.copy()));
            }
        }
        if (!gep.hasUses()) {
            gep.erase();
        }
    }
}
