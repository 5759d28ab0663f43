package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.MemorySsa;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.Objects;

/**
 * Moves what a loop computes anew in every round to its preheader: operations that may be speculated, and reads that the
 * first round is sure to run and that nothing in the loop writes to. Leaves the loops simplified.
 */
public record HoistLoopInvariants(TargetModel target) implements FunctionPass {
    /** A hoisted value takes registers throughout the loop, so one loop gets only so many. */
    private static final int REGISTER_BUDGET = 32;

    @Override
    public void run(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()) {
            return;
        }
        LoopForest forest = SimplifyLoops.simplify(function);
        SureToRun sure = new SureToRun(function, target);
        MemorySsa memory = Analyses.of(function, target).memory();
        for (Loop loop : forest.loops().reversed()) {
            if (LoopHints.of(loop).allowsHoisting()) {
                hoist(loop, sure, memory);
            }
        }
    }

    private static void hoist(Loop loop, SureToRun sure, MemorySsa memory) {
        Block preheader = Objects.requireNonNull(loop.preheader());
        int registers = 0;
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction : block) {
                if (hasInvariantOperands(instruction, loop) && canHoist(instruction, loop, sure, memory)) {
                    int growth = registerGrowth(instruction, loop);
                    if (registers + growth <= REGISTER_BUDGET) {
                        registers += growth;
                        instruction.moveBefore(preheader.terminator());
                    }
                }
            }
        }
    }

    private static boolean canHoist(Instruction instruction, Loop loop, SureToRun sure, MemorySsa memory) {
        if (instruction.isSpeculatable()) {
            return true;
        }
        boolean onlyReads = instruction.is(Opcode.LOAD)
                ? instruction.isSimple()
                : instruction.intrinsic().isKnown()
                        && instruction.memoryEffect() == MemoryEffect.READ
                        && !instruction.isConvergent();
        return (onlyReads || instruction.opcode().isDivision())
                && sure.inEveryRound(instruction, loop)
                && (!onlyReads || memory.isUnchangedIn(loop, instruction));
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
    private static int registerGrowth(Instruction instruction, Loop loop) {
        // The access folds a constant offset, and keeps only the base.
        if (instruction.is(Opcode.GETELEMENTPTR) && Address.hasConstantIndices(instruction)) {
            return 0;
        }
        int growth = Costs.registers(instruction.type());
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Instruction operand
                    && operand.hasOneUse()
                    && !loop.contains(operand.block())) {
                growth -= Costs.registers(operand.type());
            }
        }
        return growth;
    }
}
