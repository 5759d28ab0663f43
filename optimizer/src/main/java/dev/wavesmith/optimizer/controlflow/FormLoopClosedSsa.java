package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes every value that is used outside its loop leave through a phi in an exit block. An exit from several loops at
 * once has one phi for all of them. Expects the dedicated exits of {@link SimplifyLoops}.
 */
public final class FormLoopClosedSsa implements FunctionPass {
    @Override
    public void run(Function function) {
        if (function.blocks().size() == 1) {
            return;
        }
        DominatorTree dominators = new DominatorTree(function);
        LoopForest forest = new LoopForest(dominators);
        Map<Loop, List<Block>> exits = new HashMap<>();
        List<Instruction> pending = new ArrayList<>();
        for (Block block : function.blocks()) {
            Loop loop = forest.loopOf(block);
            for (Instruction value = block.first(); loop != null && value != null; value = value.next()) {
                if (escapes(value, loop)) {
                    pending.add(value);
                }
            }
        }
        for (int i = 0; i < pending.size(); i++) {
            Instruction value = pending.get(i);
            Loop loop = forest.loopOf(value.block());
            if (loop != null && escapes(value, loop)) {
                pending.addAll(close(value, loop, exits.computeIfAbsent(loop, Loop::exitBlocks), dominators));
            }
        }
    }

    private static boolean escapes(Instruction value, Loop loop) {
        for (int i = 0; i < value.useCount(); i++) {
            Instruction user = value.user(i);
            if (user.opcode() != Opcode.PHI) {
                if (!loop.contains(user.block())) {
                    return value.type() != Type.TOKEN;
                }
                continue;
            }
            for (int operand = 0; operand < user.operandCount(); operand++) {
                if (user.operand(operand) == value && !loop.contains(user.incomingBlock(operand))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns the new phis, which may lie in other loops and escape from those. */
    private static List<Instruction> close(Instruction value, Loop loop, List<Block> exits, DominatorTree dominators) {
        List<Instruction> users = value.users();
        SsaUpdater updater = new SsaUpdater(value.module().constants().poison(value.type()), value.name());
        List<Instruction> exitPhis = new ArrayList<>();
        for (Block exit : exits) {
            if (dominators.dominates(value.block(), exit)) {
                Instruction phi = Builder.before(exit.first()).locateAt(value).phi(value.type());
                phi.setName(value.name().isEmpty() ? "" : value.name() + ".lcssa");
                for (Block predecessor : exit.predecessors()) {
                    phi.addIncoming(value, predecessor);
                }
                updater.define(exit, phi);
                exitPhis.add(phi);
            }
        }
        for (Instruction user : users) {
            for (int i = 0; i < user.operandCount(); i++) {
                Block place = user.opcode() == Opcode.PHI ? user.incomingBlock(i) : user.block();
                if (user.operand(i) == value && !loop.contains(place)) {
                    user.setOperand(i, exitPhis.size() == 1 ? exitPhis.getFirst() : updater.valueAtEnd(place));
                }
            }
        }
        List<Instruction> added = new ArrayList<>(updater.phis());
        for (Instruction phi : exitPhis) {
            if (phi.hasUses()) {
                added.add(phi);
            } else {
                phi.erase();
            }
        }
        return added;
    }
}
