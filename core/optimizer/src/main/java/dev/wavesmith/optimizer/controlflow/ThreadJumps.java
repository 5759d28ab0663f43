package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.fold.ConstantFolder;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the way into a small block decides the branch at its end, sends that edge straight on, through a copy of the
 * block. Front ends leave such blocks behind short-circuit conditions, early returns and clean-ups. No edge is threaded
 * through or to a loop's header, so the graph stays reducible.
 *
 * <p>Threading a loop's exit takes the code before it out of the loop, where lanes run it only once all have left. That
 * changes who meets in a convergent operation, and keeps a lane from releasing a lock that its neighbours spin on.
 */
public final class ThreadJumps implements FunctionPass {
    /** About what the branch that is saved costs, in the units of {@link Costs}. */
    private static final int MAX_COPIED_COST = 6;
    /** Each value that outlives the block needs a phi, and each threaded edge a search for its uses. */
    private static final int MAX_SIZE = 24;

    /** Each threaded edge searches the block's phis, so many would take the square of their number. */
    private static final int MAX_PREDECESSORS = 32;
    /** In blocks. The search from a use back to the two copies passes all that lie between. */
    private static final int MAX_DISTANCE = 32;

    @Override
    public void run(Function function) {
        if (!function.mayHave(Opcode.PHI)
                || function.blocks().size() == 1
                || ControlFlow.of(function).loops().isIrreducible()) {
            return;
        }
        ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
        LoopForest loops = ControlFlow.of(function).loops();
        ConstantFolder folder = new ConstantFolder(function.module());
        boolean[] communicates = communicatingLoops(loops);
        for (Block block : order.blocks()) {
            if (block.successorCount() > 1
                    && block.first().is(Opcode.PHI)
                    && block.predecessorCount() <= MAX_PREDECESSORS
                    && !loops.isHeader(block)
                    && !leavesAny(block, loops, communicates)
                    && isCheapToCopy(block, order)) {
                for (Block predecessor : Edges.distinctPredecessors(block)) {
                    if (block.predecessorCount() > 1
                            && valueFrom(predecessor, block.terminator().operand(0), block, folder)
                                    instanceof ConstantInt condition) {
                        Block target = Patterns.branchTarget(block.terminator(), condition);
                        if (!loops.isHeader(target)) {
                            thread(predecessor, block, target);
                        }
                    }
                }
            }
        }
    }

    /** By loop index, whether lanes may meet in it or wait for each other. */
    private static boolean[] communicatingLoops(LoopForest loops) {
        boolean[] communicates = new boolean[loops.loops().size()];
        for (Loop loop : loops.loops().reversed()) {
            communicates[loop.index()] |= loop.ownBlocks().stream().anyMatch(ThreadJumps::communicates);
            if (loop.parent() instanceof Loop parent) {
                communicates[parent.index()] |= communicates[loop.index()];
            }
        }
        return communicates;
    }

    private static boolean communicates(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (Patterns.communicates(instruction)) {
                return true;
            }
        }
        return false;
    }

    private static boolean leavesAny(Block block, LoopForest loops, boolean[] chosen) {
        for (Block successor : block.successors()) {
            for (Loop loop = loops.loopOf(block); loop != null && !loop.contains(successor); loop = loop.parent()) {
                if (chosen[loop.index()]) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isCheapToCopy(Block block, ReversePostOrder order) {
        int cost = 0;
        int size = 0;
        for (Instruction instruction = block.first();
                instruction != null && instruction != block.last();
                instruction = instruction.next()) {
            cost += Costs.of(instruction);
            if (++size > MAX_SIZE || !Patterns.canCopyAlone(instruction) || isUsedFarAway(instruction, order)) {
                return false;
            }
        }
        return cost <= MAX_COPIED_COST;
    }

    private static boolean isUsedFarAway(Instruction value, ReversePostOrder order) {
        for (int i = 0; i < value.useCount(); i++) {
            if (order.indexOf(value.user(i).block()) > order.indexOf(value.block()) + MAX_DISTANCE) {
                return true;
            }
        }
        return false;
    }

    /** The constant that a value is when its block is entered from one predecessor. */
    private static @Nullable Constant valueFrom(Block predecessor, Value value, Block block, ConstantFolder folder) {
        if (!(value instanceof Instruction instruction) || instruction.block() != block) {
            return value instanceof Constant constant ? constant : null;
        }
        if (instruction.is(Opcode.PHI)) {
            return instruction.incomingValue(predecessor) instanceof Constant constant ? constant : null;
        }
        if (!instruction.is(Opcode.ICMP)
                && !instruction.opcode().isCast()
                && !instruction.opcode().isIntegerBinary()) {
            return null;
        }
        Constant[] operands = new Constant[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            if (!(valueFrom(predecessor, instruction.operand(i), block, folder) instanceof Constant operand)) {
                return null;
            }
            operands[i] = operand;
        }
        return folder.fold(instruction, operands);
    }

    private static void thread(Block predecessor, Block block, Block target) {
        BlockCopier copier = new BlockCopier();
        for (Instruction phi : block.phis()) {
            copier.substitute(phi, phi.incomingValue(predecessor));
        }
        Block copy = copier.copy(List.of(block), predecessor).getFirst();
        for (Block successor : new LinkedHashSet<>(block.successors())) {
            copier.extendPhis(successor);
        }
        for (Block successor : predecessor.successors()) {
            if (successor == block) {
                block.removePhiPredecessor(predecessor);
            }
        }
        predecessor.terminator().replaceOperand(block, copy);
        Edges.foldTo(copy.terminator(), target);
        copier.mergeValues(block);
    }
}
