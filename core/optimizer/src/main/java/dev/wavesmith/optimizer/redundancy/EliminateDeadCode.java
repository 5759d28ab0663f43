package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.pass.FunctionPass;

/** Erases every instruction that no side effect depends on, cycles of phis included. */
public final class EliminateDeadCode implements FunctionPass {
    @Override
    public void run(Function function) {
        if (!function.revisions().isSettled(EliminateDeadCode.class)) {
            eliminate(function);
            function.revisions().markSettled(EliminateDeadCode.class);
        }
    }

    private static void eliminate(Function function) {
        boolean[] live = new boolean[function.valueIdBound()];
        Instruction[] pending = new Instruction[function.valueIdBound()];
        int top = 0;
        int deadCount = 0;
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.hasSideEffects()) {
                    live[instruction.id()] = true;
                    pending[top++] = instruction;
                }
                deadCount++;
            }
        }
        while (top > 0) {
            Instruction instruction = pending[--top];
            deadCount--;
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Instruction operand && !live[operand.id()]) {
                    live[operand.id()] = true;
                    pending[top++] = operand;
                }
            }
        }
        if (deadCount == 0) {
            return;
        }
        for (Block block : function.blocks().reversed()) {
            sweep(block, live);
        }
    }

    private static void sweep(Block block, boolean[] live) {
        Instruction instruction = block.last();
        while (instruction != null) {
            Instruction previous = instruction.previous();
            if (!live[instruction.id()]) {
                if (instruction.hasUses()) {
                    instruction.replaceAllUsesWith(
                            instruction.module().constants().poison(instruction.type()));
                }
                instruction.erase();
            }
            instruction = previous;
        }
    }
}
