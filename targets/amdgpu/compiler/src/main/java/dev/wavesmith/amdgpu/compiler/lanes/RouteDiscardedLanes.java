package dev.wavesmith.amdgpu.compiler.lanes;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sends the lanes that a nested {@code kill} or {@code demote} discards to the end of the function, by an ordinary
 * branch. They are then in no mask that control flow keeps, so restoring EXEC cannot revive them, and no block is entered
 * without a lane. A demoted lane stays as a helper while its quad has a live one, and as long as derivatives may follow.
 *
 * <p>A discard that every lane passes once needs no branch, since no masks are kept there. Expects every block to reach a
 * {@code ret}, and leaves several of those.
 */
public final class RouteDiscardedLanes implements FunctionPass {
    @Override
    public void run(Function function) {
        IrModule module = function.module();
        if (module.function(Intrinsic.AMDGCN_KILL.baseName()) == null
                && module.function(Intrinsic.AMDGCN_WQM_DEMOTE.baseName()) == null) {
            return;
        }
        Set<Instruction> helping = demotesBeforeDerivatives(function);
        for (Instruction discard : nestedDiscards(function)) {
            route(discard, helping.contains(discard));
        }
    }

    private static boolean isDiscard(Instruction instruction) {
        return instruction.is(Intrinsic.AMDGCN_KILL) || instruction.is(Intrinsic.AMDGCN_WQM_DEMOTE);
    }

    private static Set<Instruction> demotesBeforeDerivatives(Function function) {
        Set<Block> leadToDerivatives = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>();
        for (Instruction instruction : function.instructions()) {
            if (QuadNeeds.isNeededBy(instruction)) {
                pending.add(instruction.block());
            }
        }
        while (!pending.isEmpty()) {
            pending.remove().predecessors().stream()
                    .filter(leadToDerivatives::add)
                    .forEach(pending::add);
        }
        Set<Instruction> demotes = new HashSet<>();
        for (Block block : function.blocks()) {
            boolean derivativesFollow = leadToDerivatives.contains(block);
            for (Instruction instruction : block.instructions().reversed()) {
                derivativesFollow |= QuadNeeds.isNeededBy(instruction);
                if (derivativesFollow && instruction.is(Intrinsic.AMDGCN_WQM_DEMOTE)) {
                    demotes.add(instruction);
                }
            }
        }
        return demotes;
    }

    /** Those in a loop, on one side of a branch, or after such a one, whose new branch they will lie behind. */
    private static List<Instruction> nestedDiscards(Function function) {
        List<Instruction> nested = new ArrayList<>();
        BlockOrder order = new BlockOrder(function);
        int furthestTarget = 0;
        for (Block block : order.blocks()) {
            boolean isNested =
                    furthestTarget > order.position(block) || order.loops().depth(block) > 0 || !nested.isEmpty();
            for (Instruction instruction : block) {
                if (isNested && isDiscard(instruction)) {
                    nested.add(instruction);
                }
            }
            for (Block successor : block.successors()) {
                furthestTarget = Math.max(furthestTarget, order.position(successor));
            }
            furthestTarget = block.successorCount() == 0 ? Integer.MAX_VALUE : furthestTarget;
        }
        return nested;
    }

    private static void route(Instruction discard, boolean helps) {
        Function function = discard.function();
        Block block = discard.block();
        Block rest = block.splitBefore(requireNonNull(discard.next()), "");
        Block end = function.addBlock("discarded");
        Instruction jump = block.terminator();
        Builder b = Builder.before(jump).locateAt(discard);
        Value stays = discard.operand(0);
        if (helps) {
            stays = b.intrinsic(Intrinsic.AMDGCN_WQM_VOTE, Type.I1, b.intrinsic(Intrinsic.AMDGCN_LIVE_MASK, Type.I1));
        } else {
            discard.replaceWith(b.intrinsic(Intrinsic.AMDGCN_KILL, Type.VOID, stays));
        }
        b.condBr(stays, rest, end);
        jump.erase();
        if (function.returnType().isVoid()) {
            b.placeAtEnd(end).ret();
        } else {
            b.placeAtEnd(end).ret(b.poison(function.returnType()));
        }
    }
}
