package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import java.util.List;

/**
 * Moves allocas whose address does not escape into registers. An aggregate is split into scalars, a small array that is
 * indexed at run time becomes a vector while the target's budget lasts, and one that is never read disappears.
 */
public final class PromoteAllocas implements FunctionPass {
    /** Promoting a pointer can free the alloca that it pointed to, in the next round. */
    private static final int MAX_ROUNDS = 8;

    private final TargetModel target;

    public PromoteAllocas(TargetModel target) {
        this.target = target;
    }

    @Override
    public void run(Function function) {
        if (function.instructions(Opcode.ALLOCA).isEmpty()) {
            return;
        }
        ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
        long budget = target.vectorBudget(function);
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<Instruction> before = function.instructions(Opcode.ALLOCA);
            for (Instruction alloca : before) {
                boolean isReady = SsaConstruction.isPromotable(alloca)
                        || function.module().dataLayout().isBigEndian();
                AllocaUses uses = isReady ? null : AllocaUses.of(alloca);
                if (uses != null) {
                    budget -= reshape(uses, budget);
                }
            }
            List<Instruction> promotable = function.instructions(Opcode.ALLOCA);
            promotable.removeIf(alloca -> !SsaConstruction.isPromotable(alloca));
            if (!promotable.isEmpty()) {
                SsaConstruction.promote(function, promotable, order);
            }
            if (before.stream().noneMatch(Instruction::isErased)) {
                return;
            }
        }
    }

    /** Returns how much of the budget was spent. */
    private static long reshape(AllocaUses uses, long budget) {
        if (!uses.isRead() && uses.alloca.sourceType().isAggregate()) {
            uses.erase();
        } else if (!uses.isIndexed()) {
            AllocaSplitter.split(uses);
        } else if (uses.size <= budget && AllocaVectorizer.vectorize(uses)) {
            return uses.size;
        }
        return 0;
    }
}
