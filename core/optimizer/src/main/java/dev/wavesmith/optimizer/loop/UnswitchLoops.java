package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import dev.wavesmith.optimizer.controlflow.Edges;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a branch whose condition does not change out of an innermost loop, with one copy of the loop for each outcome.
 * The lanes of a wave would run both copies in turn, so the condition must be uniform, unless one outcome leaves the loop
 * at once and no lane can be waiting for another. Around a convergent operation it must be a kernel's argument or
 * computed from those, which all lanes share.
 */
public record UnswitchLoops(TargetModel target, OptimizationLevel level) implements FunctionPass {
    /** The test and the counter are doubled, and a branch is saved; so much is free at every level. */
    private static final int FREE_SIZE = 6;
    /** In instructions. The sides that fold away are copied first. */
    private static final int MAX_COPIED = 2000;

    /** A condition on arguments takes a comparison or two; nothing is remembered. */
    private static final int MAX_DEPTH = 4;

    @Override
    public void run(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()
                || ControlFlow.of(function).loops().isIrreducible()) {
            return;
        }
        Map<Loop, Instruction> chosen = new LinkedHashMap<>();
        for (Loop loop : SimplifyLoops.simplify(function).loops()) {
            if (loop.children().isEmpty() && choose(loop) instanceof Instruction branch) {
                chosen.put(loop, branch);
            }
        }
        if (!chosen.isEmpty()) {
            new FormLoopClosedSsa().run(function);
            chosen.forEach(UnswitchLoops::unswitch);
        }
    }

    private @Nullable Instruction choose(Loop loop) {
        Function function = loop.header().function();
        Instruction branch = firstInvariantBranch(loop);
        if (branch == null) {
            return null;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        int copied = 0;
        int doubled = 0;
        boolean isConvergent = false;
        boolean communicates = false;
        for (Block block : loop.ownBlocks()) {
            boolean isOneSided = isBehind(block, branch.successor(0), dominators)
                    || isBehind(block, branch.successor(1), dominators);
            for (Instruction instruction : block) {
                copied += Patterns.mustStayUnique(instruction) ? MAX_COPIED : 1;
                doubled += isOneSided ? 0 : Costs.of(instruction);
                isConvergent |= instruction.isConvergent();
                communicates |= Patterns.communicates(instruction);
            }
        }
        if (copied >= MAX_COPIED || doubled > Math.max(FREE_SIZE, level.unswitchedSize())) {
            return null;
        }
        boolean leaves = !loop.contains(branch.successor(0)) || !loop.contains(branch.successor(1));
        boolean isAllowed = isConvergent
                ? isFromArguments(branch.operand(0), 0)
                : (leaves
                                && !communicates
                                && dominators.dominates(
                                        branch.block(), loop.latches().getFirst()))
                        || Analyses.of(function, target).divergence().isUniform(branch.operand(0));
        return isAllowed ? branch : null;
    }

    private static @Nullable Instruction firstInvariantBranch(Loop loop) {
        for (Block block : loop.ownBlocks()) {
            Instruction branch = block.terminator();
            if (branch.is(Opcode.COND_BR)
                    && branch.operand(0) instanceof LocalValue condition
                    && loop.isInvariant(condition)) {
                return branch;
            }
        }
        return null;
    }

    private static boolean isBehind(Block block, Block side, DominatorTree dominators) {
        return side.predecessorCount() == 1 && dominators.dominates(side, block);
    }

    private static boolean isFromArguments(Value value, int depth) {
        if (value instanceof Instruction instruction) {
            return depth < MAX_DEPTH
                    && instruction.isSpeculatable()
                    && !instruction.is(Opcode.CALL)
                    && instruction.operands().stream().allMatch(operand -> isFromArguments(operand, depth + 1));
        }
        return !(value instanceof Argument argument) || argument.function().isKernel();
    }

    private static void unswitch(Loop loop, Instruction branch) {
        Block header = loop.header();
        Block preheader = Objects.requireNonNull(loop.preheader());
        List<Block> exits = loop.exitBlocks();
        BlockCopier copier = new BlockCopier();
        copier.copy(loop.blocks(), loop.blocks().getLast());
        exits.forEach(copier::extendPhis);
        for (Instruction phi : header.phis()) {
            ((Instruction) copier.copyOf(phi)).addIncoming(phi.incomingValue(preheader), preheader);
        }
        Instruction entry = preheader.terminator();
        Builder b = Builder.before(entry);
        // The loop may never have reached the branch, and so never have looked at a condition that is poison.
        b.condBr(b.freeze(branch.operand(0)), header, copier.copyOf(header));
        entry.erase();
        Instruction copy = (Instruction) copier.copyOf(branch);
        Edges.foldTo(copy, copy.successor(1));
        Edges.foldTo(branch, branch.successor(0));
    }
}
