package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Moves what a loop computes anew in every iteration to its preheader: operations that may be speculated, and loads
 * that the first iteration is sure to run and that nothing in the loop writes to. Leaves the loops simplified.
 */
public final class HoistLoopInvariants implements FunctionPass {
    /** A hoisted value takes registers throughout the loop, so one loop gets only so many. */
    private static final int REGISTER_BUDGET = 32;

    private static final int MAX_WRITERS = 64;

    @Override
    public void run(Function function) {
        if (function.blocks().size() == 1) {
            return;
        }
        RemoveUnreachableBlocks.remove(function);
        LoopForest forest = SimplifyLoops.simplify(function);
        if (forest.loops().isEmpty()) {
            return;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        AliasAnalysis aliases = new AliasAnalysis(function.module());
        List<List<Instruction>> writers =
                new ArrayList<>(Collections.nCopies(forest.loops().size(), List.of()));
        for (Loop loop : forest.loops().reversed()) {
            writers.set(loop.index(), writers(loop, writers));
            hoist(loop, writers.get(loop.index()), dominators, aliases);
        }
    }

    private static void hoist(Loop loop, List<Instruction> writers, DominatorTree dominators, AliasAnalysis aliases) {
        Block preheader = Objects.requireNonNull(loop.preheader());

        Block alwaysRun = loop.latches().getFirst();
        for (Block exiting : loop.exitingBlocks()) {
            alwaysRun = dominators.commonDominator(alwaysRun, exiting);
        }
        int registers = 0;
        boolean mayHaveStopped = false;
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction : block) {
                mayHaveStopped |= instruction.opcode() == Opcode.CALL
                        && instruction.hasSideEffects()
                        && !instruction.intrinsic().isHint();
                if (!hasInvariantOperands(instruction, loop)) {
                    continue;
                }
                boolean isSure = !mayHaveStopped && dominators.dominates(block, alwaysRun);
                if (instruction.isSpeculatable()
                        || (isSure
                                && (instruction.opcode().isDivision()
                                        || isUnchangedLoad(instruction, writers, aliases)))) {
                    int growth = registerGrowth(instruction, preheader);
                    if (registers + growth <= REGISTER_BUDGET) {
                        registers += growth;
                        instruction.moveBefore(preheader.terminator());
                    }
                }
            }
        }
    }

    private static boolean hasInvariantOperands(Instruction instruction, Loop loop) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!loop.isInvariant(instruction.operand(i))) {
                return false;
            }
        }
        return true;
    }

    /** The result is now live in the loop, and the operands that nothing else uses no longer are. */
    private static int registerGrowth(Instruction instruction, Block preheader) {
        int growth = Costs.registers(instruction.type());
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Instruction operand
                    && operand.hasOneUse()
                    && operand.block() == preheader) {
                growth -= Costs.registers(operand.type());
            }
        }
        return growth;
    }

    /** What writes in a loop, given that of the loops in it. A list that is too long to use is cut short. */
    private static List<Instruction> writers(Loop loop, List<List<Instruction>> byLoop) {
        List<Instruction> writers = new ArrayList<>();
        for (Loop inner : loop.children()) {
            writers.addAll(byLoop.get(inner.index()));
        }
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.mayWriteMemory()) {
                    writers.add(instruction);
                }
            }
        }
        return writers.size() > MAX_WRITERS ? List.copyOf(writers.subList(0, MAX_WRITERS + 1)) : writers;
    }

    private static boolean isUnchangedLoad(Instruction load, List<Instruction> writers, AliasAnalysis aliases) {
        if (load.opcode() != Opcode.LOAD || !load.isSimple() || writers.size() > MAX_WRITERS) {
            return aliases.isInvariant(load);
        }
        for (Instruction writer : writers) {
            if (aliases.mayModify(writer, load)) {
                return false;
            }
        }
        return true;
    }
}
